def test_enter_sends_and_shift_enter_starts_a_new_line(chat):
    chat.window.type("One")
    chat.window.press("Shift+Enter")
    chat.window.type("Two\n")
    assert (chat.messages()[-1].text, chat.window.find("Message", "field").text) == ("One\nTwo", "")


def test_a_message_is_pinned_reacted_to_edited_and_deleted(chat):
    chat.window.type("Mine\n")
    chat.window.press("F6", "Ctrl+P", "Ctrl+R", "Down", "Enter", "Ctrl+E")
    chat.window.type(" too\n")
    said = chat.messages()[-1]
    assert (said.text, said.marks[1:]) == ("Mine too", ("pinned", "edited", "Done 1 with yours"))
    chat.window.press("Del", "Tab", "Enter")
    assert chat.messages()[-1].text != "Mine too"


def test_arrows_choose_a_message_and_enter_replies_to_it(chat):
    said = chat.messages()[-2]
    chat.window.press("F6", "Up", "Enter")
    chat.window.type("Agreed\n")
    reply = chat.state.messages[f"m{chat.state.last_number}"]
    assert (reply.text, chat.state.messages[reply.parent].text) == ("Agreed", said.text)
    chat.window.press("Ctrl+W", "Up")
    assert (chat.state.thread, chat.state.messages[chat.state.selected].text) == (None, chat.messages()[-3].text)


def test_the_toolbar_leaves_a_resting_pointer_for_the_message_that_keys_select(chat):
    *_, first, second = chat.messages()
    chat.row(second).click((0.04, 0.6))
    chat.row(second).hover((0.2, 0.6))
    chat.window.press("Up")
    chat.window.find("Message toolbar").find("Reply in thread").click()
    assert chat.state.messages[chat.state.thread].text == first.text


def test_delete_in_the_message_box_leaves_the_selected_message_alone(chat):
    chat.window.type("Mine\n")
    chat.window.press("F6", "Ctrl+M")
    chat.window.type("ab")
    chat.window.press("Home", "Del")
    assert (chat.state.form, chat.window.find("Message", "field").text) == (None, "b")


def test_a_direct_message_is_sent_by_taking_a_suggestion(chat):
    key, person = next(pair for pair in chat.state.people.items() if pair[0] != chat.state.me)
    chat.window.press("Ctrl+N")
    chat.window.type(f"{person.email.partition('@')[0]}\n\nHello\n")
    assert chat.record(chat.messages()[-1]).conversation == key


def test_a_private_channel_is_created(chat):
    chat.window.press("Ctrl+Shift+N")
    chat.window.type("ours")
    chat.window.press("Tab", "Tab", "Space", "Tab", "Enter")
    channel = chat.state.channels[chat.state.current]
    assert (channel.name, channel.private) == ("ours", True)


def test_stepping_round_the_conversations_keeps_the_open_one_in_view(chat):
    chat.widget.resize(1008, 720)
    chat.window.press(*["Alt+Up"] * 3)
    last, sidebar = chat.window.find("Direct messages", "list").all()[-1], chat.window.find("Sidebar").box
    assert last.name == chat.state.label_of(chat.state.current)
    assert last.box.y + last.box.height <= sidebar.y + sidebar.height


def test_a_search_is_begun_and_ended(chat):
    chat.window.press("Ctrl+F")
    chat.window.type("xyzzy\n")
    assert chat.messages() == []
    chat.window.press("Escape")
    assert chat.state.view == "messages"


def test_typing_goes_to_the_author_after_message_the_author(chat):
    said = next(said for said in chat.messages() if said.author != chat.me())
    chat.row(said).click((0.04, 0.6))
    chat.window.press("Alt+M")
    chat.window.find("Message the author").click()
    chat.window.type("Hello\n")
    assert (chat.messages()[-1].text, chat.state.label_of(chat.state.current)) == ("Hello", said.author)


def test_typing_goes_to_the_message_box_after_asking_for_the_conversation_that_is_open(chat):
    name = next(person.name for key, person in chat.state.people.items() if key != chat.state.me)
    chat.open_direct(name)
    chat.window.press("Ctrl+F")
    chat.open_direct(name)
    chat.window.type("Hello\n")
    assert chat.messages()[-1].text == "Hello"
