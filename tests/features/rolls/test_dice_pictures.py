import io

import pytest
from PIL import Image

from bot.cli.demo_dice import dice_assets
from bot.kit.face_art import face_png
from bot.kit.faces import FACES, Look, picture, text_or_pictures
from tests.support.pictures import with_faces_named


@pytest.fixture
async def table(club):
    await club.env.bot.dice_emojis.upload_missing()
    return club


def shown(seen):
    return with_faces_named(seen.text)


async def test_kept_spare_and_bleed_dice_each_have_their_picture(table):
    assert "## (bk8) (k7) (s4) (bs3) (s2)\n" in shown(await table.ann.roll("3", "74283", bleed=2))


async def test_an_unskilled_roll_shows_its_discarded_die(table):
    card = await table.ann.roll("quick+finesse", "8652")
    assert "(k6) (k5)" in shown(card) and "(x8)" in shown(card)


async def test_explosions_and_curses_keep_their_marks(table):
    card = await table.ann.roll("3", "88251", desperation=True)
    assert "(k8)+(k5)💥 (k8)+(k1)💀 (s2)" in shown(card)


async def test_a_push_has_a_menu_of_text_and_redraws_the_pictures(table):
    card = await table.ann.roll("3", "642")
    menu = await table.ann.press(card, "Push")
    assert "(k6) (k4) (s2)" in shown(menu) and "<:" not in str([part for _, part in menu.controls])
    await table.ann.pick(menu, "2", "7")
    assert "~~2~~→(k7) (k6) (s4)" in shown(card)


async def test_the_pool_and_plain_dice(table):
    await table.gm.do("tension add", dice=3)
    assert "## (o1) (d3) (d6)" in shown(await table.gm.do("tension roll", "613"))
    assert "(d1) (d5) + [7]" in shown(await table.ann.do("dice", "157", roll="2d6+d20"))


async def test_a_card_too_long_for_pictures_is_whole_as_text(table):
    card = await table.ann.roll("40", "8" * 40 + "883" * 40, desperation=True)
    assert card.lacks("<:", "…").text.count("8+8+8+3💥") == 40


async def test_one_missing_face_makes_the_whole_card_text(table):
    emojis = table.env.bot.dice_emojis
    await emojis.by_face["s2"].delete()
    await emojis.find()
    (await table.ann.roll("3", "642")).says("## [6]  [4]  2\n").lacks("<:")
    assert "(k6) (k4) (s3)" in shown(await table.ann.roll("3", "643"))


async def test_nobody_can_type_a_die(table):
    card = await table.ann.roll("3", "642", note=text_or_pictures("1", picture(Look.KEPT, 8)))
    assert "(k8)" not in shown(card) and "(k6) (k4) (s2)" in shown(card)


async def test_the_demo_has_a_different_picture_for_every_emoji(club):
    assets = await dice_assets(club.env.bot)
    assert len({data for _, data in assets.values()}) == len(FACES) == len(club.env.backend.application_emojis)


def test_every_kind_of_die_has_an_outline_of_its_own():
    def outline(look):
        alpha = Image.open(io.BytesIO(face_png(look, 1))).getchannel("A").resize((22, 22))
        return {place for place, level in enumerate(alpha.tobytes()) if level > 127}

    outlines = [outline(look) for look in Look]
    assert all(len(one ^ other) > 15 for place, one in enumerate(outlines) for other in outlines[:place])


async def test_stats_have_a_chart_beside_their_figures(club):
    assert not (await club.ann.do("stats")).messages[0].attachments
    await club.ann.roll("3", "872")
    name, first = await (await club.ann.do("stats")).says("Successes: 1").download()
    await club.ann.roll("3", "554")
    _, second = await (await club.ann.do("stats")).download()
    assert name == "stats.png" and Image.open(io.BytesIO(first)).size == (720, 480) and first != second
