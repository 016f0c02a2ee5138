"""Commands that go to Redis together still succeed, fail and give up one by one."""

import asyncio

from redis.exceptions import ResponseError


async def reads(redis):
    return (await redis.info("stats"))["total_reads_processed"]


async def test_commands_of_one_moment_take_one_round_trip_and_each_has_its_own_outcome(redis):
    await redis.hset("hash", "field", "value")
    before = await reads(redis)

    replies = await asyncio.gather(
        redis.incr("count"), redis.incr("hash"), redis.hgetall("hash"), return_exceptions=True
    )

    assert await reads(redis) - before == 2
    assert (replies[0], replies[2]) == (1, {"field": "value"})
    assert isinstance(replies[1], ResponseError)


async def test_a_caller_who_gives_up_takes_no_other_command_along(redis):
    first, second, third = (asyncio.create_task(redis.incr(name)) for name in "abc")
    await asyncio.sleep(0)

    first.cancel()

    assert await second == await third == 1
    assert not await redis.exists("a")


async def test_scripts_that_redis_has_lost_are_loaded_again(redis):
    script = redis.register_script("return redis.call('INCR', KEYS[1])")
    await redis.script_flush()

    assert sorted(await asyncio.gather(script(["count"]), script(["count"]))) == [1, 2]
