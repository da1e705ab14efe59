"""Save a roll as a player does."""


async def save_by_taps(person, card, name, **options):
    page = await person.press(await person.press(await person.do("roll", **options), "More"), "Saved rolls")
    return await person.fill(await person.pick(page, f"#{card.number} "), name=name)
