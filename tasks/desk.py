"""What a task in Harbour Desk is made from. Its tasks are in the family `live`."""

from deskproof.apps.desk.actions import OpenSale, PlaceOrder, StopStrategy
from deskproof.apps.desk.state import BoxOffice, Feed, Headline, Market, Offer, OrderFlow, Strategy, StrategyOrder
from deskproof.tasks.pages.desk import ListedOrder, MarketPage, Quote, StrategiesPage, TicketsPage

# fmt: off
__all__ = [
    "BoxOffice", "Feed", "Headline", "ListedOrder", "Market", "MarketPage", "Offer", "OpenSale", "OrderFlow",
    "PlaceOrder", "Quote", "StopStrategy", "StrategiesPage", "Strategy", "StrategyOrder", "TicketsPage",
]
# fmt: on
