from contextlib import contextmanager

import pytest

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.runs.task_file import open_run
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.desk import MarketPage, StrategiesPage, TicketsPage
from deskproof.tasks.screen import Screen


@contextmanager
def shown(run):
    with shown_offscreen(guest_of(run)) as backend:
        yield Screen(backend), backend.shown["desk"].store


def test_prices_show_only_while_the_sale_is_open_and_a_key_buys_in_its_last_tick(new_run):
    key = open_run(run := new_run("LIVE-01", clock="paused")).typed("key", "Key")
    brief = open_run(run).typed("facts", "Brief")
    with shown(run) as (screen, _):
        page = TicketsPage(screen)
        page.prepare(brief.session, brief.count)
        screen.wait((key.sale.opens - 1) / 1000 - screen.seconds)
        assert "$" not in "".join(page.window.names())
        screen.wait(1)
        assert key.order.tier in page.offers()
        page.window.press(f"Ctrl+{page.tiers().index(key.order.tier) + 1}")
        assert "$" not in "".join(page.window.find("Tiers").names())
        assert "Bought for $" in page.window.find("Your orders", "list").names()[0]
    assert deskproof.check(run).verdict == "pass"


def test_a_reopened_market_goes_on_and_an_order_is_filled_at_the_price_that_showed(new_run):
    run = new_run("LIVE-02", clock="paused")
    with shown(run) as (screen, _):
        screen.wait(30.999)
        quotes = MarketPage(screen).quotes()
    with shown(run) as (screen, store):
        page = MarketPage(screen)
        assert page.quotes() == quotes
        page.window.press("Alt+2")
        symbol = sorted(quotes)[1]
        (trade,) = store.state.trades.values()
        assert (trade.side, trade.symbol, trade.price) == ("Sell", symbol, quotes[symbol].price)
        assert page.quotes() != quotes
        screen.wait(60)
        closing, names = page.quotes(), "".join(page.window.names())
        screen.wait(60)
        assert page.quotes() == closing
        headlines = {one.text for feed in store.state.feeds.values() for one in feed.headlines}
        assert {text for text in headlines if text in names} == {one.headline for one in closing.values()}


def test_a_stopped_strategy_sends_no_more_and_only_the_latest_orders_show(new_run):
    with shown(new_run("LIVE-03", clock="paused")) as (screen, store):
        page = StrategiesPage(screen)
        assert page.orders() == []
        last = store.state.strategies[store.state.orders[-1].strategy].name
        page.stop(last)
        screen.wait(90)
        assert len(page.orders()) == 12
        assert last not in {order.strategy for order in page.orders()}


@pytest.mark.parametrize(("task", "stops"), [("LIVE-02", 0), ("LIVE-03", 1)])
def test_a_stray_enter_presses_no_button(new_run, task, stops):
    with shown(new_run(task, clock="paused")) as (screen, store):
        if stops:
            StrategiesPage(screen).stop(store.state.strategies["s1"].name)
        before = store.state
        screen.app("desk").press("Enter", "Space")
        assert store.state is before
