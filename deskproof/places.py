from deskproof.apps.launcher.places import guest_of as guest_of
