"""Public messages that any action can set off."""

from bot.cards.parts import Card
from bot.cards.tension import pool_call
from engine.actions.table import News


def news_card(news: News) -> Card:
    return pool_call(news)
