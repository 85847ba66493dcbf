"""What the errands about the building share: its assets, and the contractors who repair them."""

from types import SimpleNamespace

from deskproof.checkers import DAY, WORDS
from deskproof.core.dates import full_day, parse_day
from deskproof.tasks.days import PORTAL, Day, Office, Request, Table, just_one

DATED = DAY._replace(write=full_day, read=lambda text: parse_day(text, DAY.example))
"""A day with its year, for a table."""

TRADES = {
    "plumbing": ("Water heater", "Dishwasher", "Drinking fountain", "Sump pump"),
    "electrics": ("Car charger", "Backup battery", "Lighting panel", "Hand dryer"),
    "cooling": ("Air conditioner", "Server room chiller", "Ventilation fan", "Kitchen fridge"),
    "doors": ("Entrance turnstile", "Roller shutter", "Car park barrier", "Sliding door"),
}
CONTRACTORS = (
    "Abbott Technical", "Ashgrove Works", "Brindle Services", "Bellamy Maintenance", "Corvid Engineering",
    "Colley Facilities", "Dunmore Repairs", "Drayton Mechanical", "Farrow Installations", "Fenwick Upkeep",
    "Garland Fitters", "Gosling Site Care",
)  # fmt: skip
BY_TRADE = Table(
    "Contractors by trade",
    lambda day: sorted(zip(TRADES, day.rng.sample(day.rng.share(CONTRACTORS), len(TRADES)), strict=True)),
    trade=WORDS,
    contractor=WORDS,
)
ASSET = Table("Record", item=WORDS, trade=WORDS, installer=WORDS, warranty_until=DATED, keeper=WORDS, deputy=WORDS)


def asset_page(tag: int) -> tuple[str, ...]:
    return PORTAL, "Assets", f"Asset {tag}"


def records(day: Day) -> dict[int, SimpleNamespace]:
    """For `day.once`: each asset that is to be repaired, by its tag, with its `contractor`."""
    return {}


def read_asset(office: Office, request: Request) -> SimpleNamespace:
    """With whether it is `covered` by its warranty, the `usual` firm for its trade, and its `contractor`."""
    asset = just_one(ASSET.read(office.web.read(asset_page(request.slots.tag))), "the asset")
    asset.usual = just_one((row.contractor for row in request.rows(BY_TRADE) if row.trade == asset.trade), "the firm")
    asset.covered = asset.warranty_until >= office.today
    asset.contractor = asset.installer if asset.covered else asset.usual
    return asset
