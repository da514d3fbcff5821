from fcsolve.engine.decide.kernel import layout, queue


def test_steps_leave_best_first_from_every_bucket_the_sign_bit_included():
    search, steps = layout.Search(), (layout.QueuedStep * (layout.BUCKETS + 1))()
    search.steps = type(search.steps)(steps[-1])
    for bucket in range(layout.BUCKETS):
        queue.push.py_func(search, bucket * layout.SCORE_UNIT, bucket, 0, 0)
    assert [queue.pop.py_func(search).parent for _ in range(layout.BUCKETS)] == list(range(layout.BUCKETS))
    assert search.queue.groups == 0
