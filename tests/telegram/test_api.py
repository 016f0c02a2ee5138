from contextlib import aclosing
from urllib.parse import parse_qsl

from aiohttp import web

from bot.local_telegram.server import serving
from bot.metrics import Metrics
from bot.telegram.api import Api

TEXT = "".join(map(chr, range(1, 128))) + " %41 %zz a+b=c&d;e Д♣️ 😀"


async def test_a_form_gives_back_every_character_and_leaves_out_what_is_absent():
    async def echo(request):
        assert request.content_type == "application/x-www-form-urlencoded"
        fields = parse_qsl((await request.read()).decode("ascii"), keep_blank_values=True)
        return web.json_response({"ok": True, "result": dict(fields)})

    application = web.Application()
    application.router.add_post("/{token}/echo", echo)
    async with serving(application, port=0) as url, aclosing(Api("1:a", url, None, Metrics())) as api:
        got = await api.call("echo", text=TEXT, offset=0, flag=False, kinds=["a"], absent=None, empty="")
    assert got == {"text": TEXT, "offset": "0", "flag": "false", "kinds": '["a"]'}
