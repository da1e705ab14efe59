async def test_party_links_to_a_card_just_posted_without_running_an_action(club, monkeypatch):
    asked = await club.gm.do("gm ask", check="stealth")
    monkeypatch.delattr(type(club.game), "act")
    card = asked.messages[0]
    (await club.ann.do("party")).says(f"/{card.id}>)", "Caleb and Mara")
