"""What each button, menu and form does, as the typed fields that its id carries.

Posted controls outlive releases: never change a verb, or the order or meaning of its fields. Add one at the end,
with a default.
"""
