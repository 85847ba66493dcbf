"""The names that the authors of tasks and apps may rely on. The built-in tasks use no others.

They stay from release to release, with those methods and fields of their classes that have no leading underscore. The
packages `deskproof.tasks`, `deskproof.checkers`, `deskproof.fixtures` and `deskproof.tasks.APP` export the usual ones
again, so that a task needs few imports.
"""

from importlib import import_module
from pkgutil import iter_modules

from msgspec import Struct

from deskproof.core.catalog import built_in, is_program, program_spec

PUBLIC: dict[str, dict[str, str]] = {
    "Tasks": {
        "tasks.protocol": "About Answer Mistake Scenario Script Shortcut mistake shortcut variant",
        "tasks.decisions": "Decision",
        "tasks.screen": "Choice Control Screen ScreenError",
        "tasks.picture": "Picture",
        "tasks.timeline": "Timeline",
    },
    "Working days": {
        "tasks.days.task": "working_day",
        "tasks.days.errand": "ASKER Detail Errand Setting Table errand_mistake just_one",
        "tasks.days.day": "Day",
        "tasks.days.planting": "NewRequest",
        "tasks.days.routine": "Request",
        "tasks.days.office": "Office",
        "tasks.days.notes": "Note",
        "tasks.days.outcomes": "Outcome Share declined done",
        "tasks.days.texts": "NAMES NUMBERS REFERENCES Text said",
        "tasks.days.deeds.deed": "filed",
        "tasks.days.deeds.calc": "AppendRow RepairFormula SetCell Trial",
        "tasks.days.deeds.mail": "ForwardMail ReplyByMail SendMail",
        "tasks.days.deeds.chat": "CreateChannel Post ReplyInThread SetMember",
        "tasks.days.deeds.cases": "Comment EditCase FileCase LinkCases",
        "tasks.days.deeds.calendar": "AnswerInvitation Book Cancel Reschedule",
        "tasks.days.deeds.gnucash": "CorrectTransaction EnterTransaction",
        "tasks.days.deeds.chrome": "SubmitForm",
        "tasks.days.web": "POLICIES PORTAL",
    },
    "Worlds": {
        "fixtures.rng": "Rng",
        "fixtures.company": "Company Firm company",
        "fixtures.names": "Name domain numbered slug typable_name",
        "fixtures.firms": "GOODS firm_names",
        "fixtures.filler": "Scene",
        "fixtures.plots": "Beat Story plot",
        "fixtures.document": "Document",
        "fixtures.own": "own_book own_workbook",
        "core.office": "Person",
        "core.dates": "SHORT_WEEKDAYS WEEKDAYS add_days add_minutes as_date at clock dated_day full_day minute_of "
        "monday_of month_number parse_day parse_time short_day spoken_day time_after weekday",
        "core.text": "has_word in_a_row matches searchable with_and with_commas",
        "core.language": "LazyText Texts mark ntr tr tr_pattern untranslated",
        "apps.kit.office.text": "dollars",
    },
    "Checks": {
        "checkers.checks": "Check Finding all_of finding goal guard",
        "checkers.evidence": "AppLog Evidence OfApp Window",
        "checkers.documents": "DocumentLog",
        "checkers.changes": "NOTHING_ELSE Change added field watched",
        "checkers.state": "changed_to compared exactly never",
        "checkers.text": "folded tidied",
        "checkers.words": "listed shown",
        "core.records": "moment",
        "checkers.ticks": "present scored",
        "checkers.timed": "Missed held_at in_time instant picked_up when",
    },
    "Messages": {
        "checkers.phrases": "Phrase Reading",
        "checkers.slots": "AMOUNT DAY NUMBER REFERENCE TIME WORDS Slot keyed list_of one_of",
    },
    "Messages in old runs, whose brief dictated no wording": {
        "checkers.free_text": "gives_amount gives_day gives_number gives_reference gives_time in_mail rule",
        "checkers.order_list": "lists_order",
    },
    "Interruptions": {
        "fixtures.interruptions": "consent permission update",
        "checkers.interruptions": "cookie_choices_saved no_optional_cookies no_restart permission_denied "
        "permission_not_given",
        "tasks.pages.prompts": "accept_cookies allow deny postpone refuse_cookies restart",
    },
    "Harbour Office": {
        "fixtures.irtestapp": "BUTTONS EXPORTS MEETINGS SESSIONS TEAMS WORKSHOPS devices export invoices meeting "
        "note_text notes sessions settings teams topics workshop",
        "checkers.irtestapp": "submitted",
        "tasks.pages.irtestapp": "AgendaPage DevicesPage InvoicesPage NotesPage SettingsPage SignupPage",
    },
    "Harbour Probes": {
        "fixtures.probes": "SUBJECTS codes full_names",
        "tasks.pages.probes": "RegisterPage",
    },
    "Harbour Desk": {
        "apps.desk.state": "SIDES side_of",
        "apps.desk.queries": "newest_headline recent_prices session_words",
        "fixtures.desk": "STRATEGIES box_office desk_user listed_firms margins",
        "checkers.desk": "Opportunity TicketOrder chances_taken no_other_purchase tickets_bought",
        "tasks.pages.desk": "ListedOrder MarketPage Quote StrategiesPage TicketsPage",
    },
    "Harbour Mail": {
        "fixtures.mail.builder": "Mailroom",
        "checkers.mail": "Test addressed carries draft_gone keeps new_folder_holds newly_marked one_sent one_sent_to "
        "replies_to same_subject says sent_only_to tidying titled",
        "checkers.mail_timed": "sent_in_time",
        "tasks.pages.mail": "MailPage MailRow",
    },
    "Harbour Chat": {
        "apps.chat.queries": "by_name",
        "fixtures.chat.builder": "ChatBuilder discussion_in messages_in",
        "checkers.chat": "channel_created channel_members edited pinned posted_once replied_once",
        "checkers.chat_timed": "first_reply reacted_in_time reacted_to_others stayed_for",
        "tasks.pages.chat": "THREAD ChatPage ListedMessage",
    },
    "Harbour Calendar": {
        "apps.calendar.queries": "days during",
        "apps.calendar.actions_booking": "service_of",
        "fixtures.calendar.planner": "CLOSES OPENS Planner span",
        "fixtures.calendar.offers": "free_times room_slots sessions",
        "checkers.calendar": "Rescheduling Wanted alone_changed created replied replying rescheduled rescheduling",
        "checkers.bookings": "Chance booked_in_time booking nothing_else_requested",
        "tasks.pages.calendar": "THE_SERIES THIS_EVENT BusyTimes CalendarPage",
        "tasks.pages.bookings": "BookingPage Card",
    },
    "Harbour Cases": {
        "apps.casetracker.state": "NOBODY PREFIX PRIORITIES STATUSES Priority Status number_of",
        "apps.casetracker.queries": "PAGE_SIZE listing notes_on owners",
        "fixtures.casetracker.builder": "OLDEST CaseDraft Desk Remark tracker",
        "fixtures.casetracker.issues": "AREAS MARKS",
        "fixtures.casetracker.incidents": "LABELS NOTES incident risen",
        "checkers.casetracker": "Wanted cases_have filed_as filed_at_most_once filed_cases linked titled",
        "checkers.casetracker_figures": "described_as figures_are figures_in mentions_figure saved_by",
        "checkers.casetracker_colleagues": "colleagues_work_kept",
        "tasks.pages.casetracker": "OPEN_STATUSES Board CasePage TextForm Tracker with_figures",
    },
    "Harbour Handbook, and attachments with pages": {
        "core.sections": "Section",
        "tasks.pages.handbook": "HandbookPage",
        "tasks.pages.sections": "read_attachment read_sections",
    },
    "Harbour Arcade": {
        "apps.arcade.grid": "WAYS Cell Way",
        "tasks.arcade.games": "GameBrief GameKey game_scenario",
        "checkers.arcade": "game_won",
        "tasks.pages.arcade": "ArcadePage",
        "apps.arcade.pipes.rules": "COLUMNS ROWS Pipes",
        "fixtures.arcade.pipes": "LevelPlan pipes_game placements",
        "tasks.pages.pipes": "PipesPage PipesView",
        "apps.arcade.snake.rules": "Maze Snake",
        "fixtures.arcade.snake": "played_well route snake_game",
        "tasks.pages.snake": "SnakePage SnakeView",
        "apps.arcade.blocks.pieces": "LETTERS",
        "apps.arcade.blocks.rules": "Blocks Move",
        "fixtures.arcade.blocks": "blocks_game moves_for played_well",
        "tasks.pages.blocks": "BlocksPage",
        "apps.arcade.fruit.rules": "RADIUS Fruit Slice",
        "fixtures.arcade.fruit": "waves",
        "tasks.pages.fruit": "Flying FruitPage",
    },
    "Harbour Meet": {
        "apps.meeting.queries": "timer",
        "fixtures.meeting": "MEASURES deck meeting",
        "checkers.meeting": "Outcomes answers_given colleagues_entries_kept decisions_are if_stayed slides_shown",
        "tasks.pages.meeting": "MeetingPage",
    },
    "Lessons": {
        "fixtures.lessons": "HEIGHT HOLD WIDTH Field Lesson Place ProgramFrame Recorder Thing box ellipse line polygon "
        "typed_in words",
        "fixtures.lessons.things": "ACCENT BORDER MUTED WHITE",
        "checkers.lessons": "FOLLOWED followed followed_in",
        "tasks.pages.lesson": "Frame LessonPage",
    },
    **{
        program_spec(name).title: import_module(f"deskproof.tasks.{name}.public").PUBLIC
        for name in filter(is_program, built_in())
    },
    "Apps": {
        "core.specs": "AppSpec Lazy ProgramSpec",
        "core.state": "AppState Record",
        "core.ticks": "TICK LiveState",
        "core.rules": "Action Refused Rules Scripted changed lookup next_id",
        "apps.kit.actions": "INTERRUPTIONS",
        "apps.kit.store": "Store",
        "apps.kit.window": "AppWindow",
        "apps.kit.office.live_window": "LiveWindow",
        "apps.kit.controls": "button label line_field literal",
        "apps.kit.layout": "column frame row",
    },
}
"""By topic, and then by the module below `deskproof.` that holds them. A program lists its own."""


def public_names() -> dict[str, list[str]]:
    """By the full name of a module: those of PUBLIC, and the records of each built-in app's state and actions."""
    found = {f"deskproof.{module}": names.split() for topic in PUBLIC.values() for module, names in topic.items()}
    for app in (package for name, package in built_in().items() if not is_program(name)):
        for module in iter_modules(import_module(app).__path__, f"{app}."):
            if module.name.startswith((f"{app}.state", f"{app}.actions")):
                held = vars(import_module(module.name)).items()
                records = (name for name, it in held if isinstance(it, type(Struct)) and it.__module__ == module.name)
                found.setdefault(module.name, []).extend(name for name in records if not name.startswith("_"))
    return found
