"""What the authors of tasks in GnuCash may rely on, by the module below `deskproof.` that holds it."""

PUBLIC = {
    "checkers.formats.gnucash": "Account Book Split Transaction read_path",
    "fixtures.gnucash.books": "CARD CHECKING OPENING PAYABLE PAYEES PURCHASES bill booked cents_in company_book "
    "document namesakes next_check past_company site_costs transfer with_accounts",
    "fixtures.gnucash.stored": "hundredths",
    "checkers.gnucash": "Booking account_added balance_is entered has_splits no_imbalance",
    "tasks.pages.gnucash": "TYPES BookPage",
}
