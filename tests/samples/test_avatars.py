from samples.art.avatars import avatar


def test_a_rainbow_colour_is_pictured_by_its_creature():
    assert (avatar("blue", 5) == avatar("whale", 5)).all()
    assert (avatar("blue", 5) != avatar("red", 5)).any()
