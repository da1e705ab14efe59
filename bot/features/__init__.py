"""The bot's side of each of the engine's features.

In each, `commands` declare their options and `controls` handle a press. Either calls one action and names one card.
`cards` turn a result into a message, and `ids` holds the fields of its buttons, menus and forms.
"""
