from fcsolve.engine.tuned.kernel import layout, queue


def test_entries_leave_best_first_from_every_bucket_the_sign_bit_included(monkeypatch):
    monkeypatch.setattr(queue, "best_bucket", queue.best_bucket.py_func)
    search, entries = layout.Search(), range(1, layout.BUCKETS + 1)
    for entry in entries:
        score = queue.LOWEST_SCORE + (entry - 1 << queue.SCORE_SHIFT)
        queue.push.py_func(search, search.queued_leaps, entry, score)
    assert [queue.pop.py_func(search, search.queued_leaps) for _ in entries] == list(entries)
    assert search.queue.groups == 0
