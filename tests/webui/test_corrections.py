"""Undo, Redo and overruling while the camera referees. No pixels."""

from tests import rows, slaps


def slapped(home, owl_late_frames):
    """Returns the call's id."""
    place = home.table.flip()
    home.table.slap(home, owl_late_frames, place)
    return home.get("state")["referee"]["ruling"]["id"]


def test_redo_of_a_challenge_leaves_its_verdict_to_be_redone(playing):
    home = playing("illusion")
    home.table.row = [rows.face(20), rows.face(5)]
    home.look()
    home.command("row/challenge")
    for step in ("undo", "undo", "redo"):
        home.command(f"game/{step}")
    assert (home.kinds[-1], home.game["can_redo"]) == ("challenge", True)


def test_a_steal_that_follows_its_pair_to_another_owner_is_not_overruled(playing):
    home = playing("twin-it")
    places = home.table.flip("stars"), home.table.flip("stars")
    home.look()
    pair = [{"design": "stars" + home.table.run}] * 2
    home.command("game/move", move={"kind": "claim", "by": "Owl", "cards": pair})
    number = home.game["recent"][0]["number"]
    for place, won in zip(places, slaps.OWL_SET, strict=False):
        home.table.faces[won] = home.table.faces.pop(place)
    home.table.slap(home, 5, slaps.OWL_SET[0])
    home.command("game/overrule", target=number, move={"kind": "claim", "by": "Fox", "cards": pair})
    steal = next(move for move in home.moves if move["kind"] == "scramble")
    assert {card["owner"] for card in steal["cards"]} == {"Fox", None}
    assert home.get("state")["referee"]["ruling"]["verdict"] == "won"


def test_after_undo_every_screen_shows_the_ruling_before_and_redo_brings_the_call_back(playing):
    home = playing("twin-it")
    slapped(home, -5)
    call = slapped(home, 5)
    home.command("game/undo")
    assert (home.headlines, home.get(f"replays/{call}")["verdict"]) == (["Owl wins a pair!"] * 2, "overruled")
    home.command("game/redo")
    assert (home.headlines, home.get(f"replays/{call}")["verdict"]) == (["Fox wins a pair!"] * 2, "won")


def test_a_dispute_is_answered_undone_and_struck_out_after_a_restart_with_no_camera(playing):
    home = playing("twin-it")
    call = slapped(home, 0)
    game_id = home.game["id"]
    home.restart(None)
    assert home.headlines == ["Too close to call!"]
    home.answer("Owl wins it")
    home.command("game/undo")
    home.answer("Fox wins it")
    assert home.game["scores"] == {"Fox": 1, "Owl": 0}
    home.command("referee/answer", id=call, choice=home.get(f"replays/{call}")["case"]["choices"].index("No claim"))
    home.command("game/resume", id=None)
    assert [each["headline"] for each in home.get(f"games/{game_id}/replays")["replays"]] == ["No claim."]
    assert home.get(f"replays/{call}")["case"] is None


def test_a_ruling_whose_replay_is_gone_offers_none_and_can_still_be_overruled(playing):
    home = playing("twin-it")
    call = slapped(home, 5)
    assert home.client.delete("/api/replays").status_code == 204
    home.look()
    ruling = home.get("state")["referee"]["ruling"]
    home.command("referee/answer", id=call, choice=ruling["choices"].index("Owl wins it"))
    assert (ruling["replay"], home.game["scores"]) == (False, {"Fox": 0, "Owl": 1})


def test_a_bell_that_has_rung_again_leaves_nothing_to_redo(playing, clock):
    home = playing("twin-it", "timed")
    home.command("game/move", move={"kind": "start"})
    for _ in range(2):
        clock.wait(61)
        home.app.engine.tick()
        assert (home.kinds, home.game["can_redo"]) == (["start", "bell"], False)
        home.command("game/undo")
