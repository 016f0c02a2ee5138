from bot.backoff import backoff


def test_pauses_double_up_to_the_longest_however_long_the_outage():
    pauses = [backoff(failures, first=0.25, longest=4) for failures in (*range(7), 10**6)]
    assert pauses == [0, 0.25, 0.5, 1, 2, 4, 4, 4]
