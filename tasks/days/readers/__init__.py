"""What an errand's solution reads of each app. A module has two classes with the same methods.

One reads the screen, for `solve`. The other reads the app's state, so that the audit can play a day many times with no
window. It gives no more than the screen would.
"""
