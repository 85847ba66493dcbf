"""The preferences that a person sets. Chrome rewrites the rest of the file, hundreds of entries, as it pleases."""

from typing import Any

from deskproof.checkers.formats.chrome.values import Profile

_DEFAULTS: dict[str, object] = {
    "homepage": "",
    "homepage_is_newtabpage": True,
    "browser.show_home_button": False,
    "session.restore_on_startup": 5,
    "session.startup_urls": [],
    "default_search_provider_data.template_url_data.keyword": "",
    "search.suggest_enabled": True,
    "download.default_directory": "",
    "download.prompt_for_download": False,
    "enable_do_not_track": False,
    "https_only_mode_enabled": False,
    "safebrowsing.enabled": True,
    "safebrowsing.enhanced": False,
    "credentials_enable_service": True,
    "autofill.profile_enabled": True,
    "autofill.credit_card_enabled": True,
    "translate.enabled": True,
    "browser.enable_spellchecking": True,
    "intl.selected_languages": "en-US,en",
    "webkit.webprefs.default_font_size": 16,
    "webkit.webprefs.minimum_font_size": 0,
}
_PERMISSIONS = (
    *("cookies", "javascript", "images", "popups", "sound", "notifications", "geolocation", "clipboard"),
    *("geolocation_with_options", "media_stream_camera", "media_stream_mic"),
)
_COOKIE_CONTROLS, _BLOCK_THIRD_PARTY = "profile.cookie_controls_mode", 1


def settings(profile: Profile) -> dict[str, Any]:
    """Those that are not at their default, by dotted name. One that was set and set back stays in the file."""
    found = {name: value for name, default in _DEFAULTS.items() if (value := profile.preference(name)) != default}
    if profile.preference(_COOKIE_CONTROLS) == _BLOCK_THIRD_PARTY:  # Its other values both mean "allow".
        found[_COOKIE_CONTROLS] = _BLOCK_THIRD_PARTY
    for kind in _PERMISSIONS:
        general, by_site = (
            f"profile.default_content_setting_values.{kind}",
            f"profile.content_settings.exceptions.{kind}",
        )
        found[general] = profile.preference(general)
        if isinstance(rules := profile.preference(by_site), dict):
            found |= {
                f"{by_site}.{site}": rule.get("setting") for site, rule in rules.items() if isinstance(rule, dict)
            }
    return {name: value for name, value in found.items() if value is not None}
