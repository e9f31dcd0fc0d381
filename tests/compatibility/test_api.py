from tools.api_record import current, recorded


def test_nothing_public_has_gone_or_changed():
    assert not sorted(recorded() - current())


def test_everything_public_is_recorded():
    assert not sorted(current() - recorded()), "run: python -m tools.api_record"
