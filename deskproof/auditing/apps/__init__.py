"""What each app supplies for the audit's variations. A module here has the app's name, and three functions.

- `browsing(state, rng)`: actions that only look around, and leave the app where a solution can start.
- `detours(state, rng)`: routes, each a list of actions, that make a change and undo it.
- `strays(state, touched, rng)`: routes that each make one lasting change that no brief asks for. `touched` holds the
  `(table, id)` of each record that the solution changed.

It may have a fourth, `slips(state, action)`: named routes that each take the place of one of the solution's actions,
and do it wrongly. `state` is the solution's last.

Each is called on a state with no interruption, and the rules must take every action.
"""

Touched = frozenset[tuple[str, ...]]
