"""The window's daily challenge. The tests of the store have its rules."""


def test_a_lobby_leads_to_the_challenge_and_its_replay(server, desk):
    ada = desk.open("Ada", server.address, "--lobby")
    ada.shows("lobby")
    ada.go("Down", "Down", "Down", "Down", "Return", to="daily")
    ada.accepts("Play")
    ada.shows("playing")
    ada.go("Escape", to="leave?")
    ada.go("Return", to="daily")
    ada.offers("Practise")
    ada.tap("Down")
    ada.accepts("Replay")
    ada.shows("replay")
    ada.go("Escape", to="daily")
    ada.go("Escape", to="lobby")
