"""What the authors of tasks in Chrome may rely on, by the module below `deskproof.` that holds it."""

PUBLIC = {
    "checkers.formats.chrome": "read_path",
    "checkers.formats.chrome.values": "BAR Profile host_of",
    "guest.portal.state": "Page Portal Row Site",
    "guest.portal.forms": "Form FormField Submission",
    "fixtures.chrome.previews": "with_csv",
    "fixtures.chrome.browser": "browser web",
    "fixtures.chrome.handbook": "APPLIES HANDBOOK LAPSES PENDING is_in_force",
    "fixtures.chrome.projects": "FILING project_of project_page project_titles with_project_pages",
    "fixtures.chrome.status": "Incident incidents status_site",
    "fixtures.chrome.supplier": "REPORTS RESTORED WITHDRAWN Notice Report is_withdrawn notices reports supplier_site",
    "fixtures.chrome.shops": "look_alikes magazine",
    "checkers.chrome": "bookmarked downloaded never_consented no_other_tabs optional_cookies_refused "
    "free_browsing other_history_kept site_forgotten submitted tabs_open",
    "tasks.pages.chrome": "ChromePage HistoryRow",
}
