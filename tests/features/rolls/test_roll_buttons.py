async def test_push(club):
    ann = club.ann
    card = await ann.roll("stealth", "7522 4", bleed=1)
    assert card.buttons == ["Push: reroll a die · 1 Mettle", "Offer a cost", "Again"]
    await club.restart(days=7)
    (await club.bob.press(card, "Push")).refuses("another player")
    menu = (await ann.press(card, "Push")).says(
        "2 (one of 2) 37.5% to succeed", "Bleed 4 37.5% to succeed · 12.5% Backlash"
    )
    stale = await ann.press(card, "Push")
    assert menu.private and len(menu.controls[0][1]["options"]) == 4
    await club.restart()
    told = await ann.pick(menu, "🩸 Bleed 4", "1")
    assert "Pushes 4 → 1" in told.public_text
    card.says("~~4~~→🩸1", "The Flicker", "Strain 1/6", "Tension 1/6", "Mettle 2/3")
    (await ann.pick(stale, "2")).refuses("has changed")
    await ann.pick(await ann.press(card, "Push"), "2", "8")
    card.says("Success", "Mettle 1/3")
    await ann.do("track", what="mettle", change="=0")
    (await ann.press_late(card, "Push")).refuses("Mettle 0/3")


async def test_steel(club):
    card = await club.bob.roll("focus", "2211")
    await club.tension("1/6")
    await club.restart()
    (await club.ann.press(card, "Steel")).refuses("another player")
    (await club.bob.press(card, "Steel", "5543")).says("Steels", "Tension 0/6")
    card.says("Failure · clear", "Steeled; before: 2 2 1 1", "Mettle 2/3").lacks("Fumble")
    assert not any(label.startswith("Steel") for label in card.buttons)


async def test_again_drops_what_was_spent_or_banked(club):
    card = await club.ann.roll(
        "stealth", "5555 55 5", tn="11", mods="aim 2, darkness", bleed=1, desperation=True, blaze="scar"
    )
    card.says("Blaze +2", "Scar is Sparked")
    await club.restart()
    (await club.bob.press(card, "Again")).refuses("another player")
    (await club.ann.press(card, "Again", "7654")).says("13 − 2 Darkness = 11 vs TN 11").lacks(
        "Aim", "Bleed", "Blaze", "Desperation"
    )
    (await club.ann.press(card, "Again")).refuses("just now")
    (await club.ann.press_late(card, "Push")).refuses("closed")
    (await club.ann.roll("stealth", blaze="scar")).refuses("already been Sparked")
    club.clock.now += 5
    (await club.ann.press(card, "Again", "7654")).says("Success")


async def test_a_criticals_benefit(club):
    card = (await club.ann.roll("stealth", "8842")).says("Critical", "Each Step")
    await club.restart()
    (await club.bob.press(card, "Narrative")).refuses("another player")
    assert "Adrenaline Surge: +1 Mettle" not in card.buttons
    await club.ann.do("track", what="mettle", change="-2")
    (await club.ann.press(card, "Adrenaline")).says("Mettle 2/3")
    assert card.says("Benefit: Adrenaline Surge").buttons == ["Again"]


async def test_success_at_a_cost(club):
    card = await club.ann.roll("stealth", "6621")
    await club.restart()
    (await club.ann.press(card, "Offer a cost")).refuses("Only a GM")
    offered = await club.gm.pick(await club.gm.press(card, "Offer a cost"), "Time")
    assert f"<@{club.ann.id}>" in offered.public_text
    await club.restart()
    (await club.bob.press(card, "Keep the failure")).refuses("another player")
    (await club.ann.press(card, "Keep the failure")).says("keeps the failure")
    await club.gm.pick(await club.gm.press(card, "Offer a cost"), "Harm (1 Strain)")
    await club.restart()
    (await club.bob.press(card, "Accept")).refuses("another player")
    await club.ann.press(card, "Accept")
    assert card.says("Success · at a cost", "Strain 1/6").buttons == ["Again"]


async def test_burning_an_owed_memory(club):
    await club.ann.do("memory set", pillar="root", text="The farm")
    card = await club.ann.roll("1", "5 111", bleed=3)
    assert card.buttons == ["Burn a Memory", "Again"]
    await club.restart()
    (await club.bob.press(card, "Burn")).refuses("another player")
    refusal = (await club.ann.do("memory ember", pillar="scar")).refuses("owes a Memory")
    menu, second = (await club.ann.press(refusal, "Burn")).says("The farm"), await club.ann.press(card, "Burn")
    burnt = await club.ann.pick(menu, "Root")
    assert "Root is burnt" in burnt.public_text and "farm" not in burnt.public_text and card.buttons == ["Again"]
    (await club.ann.pick(second, "Scar")).refuses("owes no Memory")
    (await club.ann.do("memory set", pillar="root", text="Back")).says("stays burnt")
    (await club.ann.do("memory restore", pillar="root")).refuses("Only a GM")
    (await club.gm.do("memory restore", pillar="root", character="Caleb")).says("Root is restored")


async def test_a_deleted_characters_buttons(club):
    card = await club.ann.roll("stealth", "5432")
    await club.ann.press(await club.ann.do("character delete"), "Confirm")
    (await club.ann.press_late(card, "Push")).refuses("deleted")


async def test_the_panel_needs_no_typing(club):
    ann = club.ann
    panel = await ann.do("roll", note="Quiet `now`", mods="+1")
    assert panel.private and "Roll" not in panel.buttons
    await ann.pick(panel, "Stealth")
    await ann.pick(panel, "Moderate")
    await club.restart()
    await ann.press(panel, "More")
    await ann.press(panel, "2 Bleed")
    await ann.pick(panel, "Blaze: Drive")
    await ann.press(panel, "Desperation")
    panel.says("8 dice", "TN 11", "Success 9", "Flicker")
    rolled = await ann.press(panel, "Roll", "654322 77")
    assert (
        "Bleed +2, Desperation" in rolled.public_text
        and "Quiet `now`" in rolled.public_text
        and "15 vs TN 11" in rolled.public_text
    )
    assert not panel.buttons


async def test_odds(club):
    card = (await club.ann.do("odds", check="ballistics")).says(
        "Success 72.7%", "3 Bleed", "With Desperation", "risk 33.0%"
    )
    assert card.private and card.messages[0].attachments[0].filename == "odds.png"
    (await club.gm.do("odds", check="40", tn="17")).says("Success 0%", "cannot get there").lacks("1 Bleed")
