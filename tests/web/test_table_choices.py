"""In Chromium: what a player can choose for their table, from the settings to a result's rounds."""

import time

from playwright.async_api import expect

from tests.support.game import deals
from tests.support.phone import open_phone

# Борис has the second seat, and can knock once he has drawn 3s.
DEAL = "Jd Qd Kd 9c 9h 7s 4c 2c 2h Ah", deals.HAND, "Ts", "Ks Kh Kc Qh Jh 3s"
# Each sound is one oscillator. It is noted by its first pitch.
LISTEN = """
window.sounds = [];
const create = AudioContext.prototype.createOscillator;
AudioContext.prototype.createOscillator = function () {
    const voice = create.call(this);
    const place = sounds.push(null) - 1;
    const set = voice.frequency.setValueAtTime.bind(voice.frequency);
    voice.frequency.setValueAtTime = (pitch, at) => set(pitch, at, (sounds[place] ??= pitch));
    return voice;
};
Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "running" });
"""
SOUNDS = {520: "card", 659: "turn", 523: "won", 440: "ended"}


async def heard(phone):
    """The sounds since it was last asked."""
    return [SOUNDS[pitch] for pitch in await phone.page.evaluate("sounds.splice(0)")]


async def test_two_taps_sounds_and_a_result_read_from_the_second_seat(stage, visit):
    stage.rig(*DEAL)
    await stage.begin("раунд")
    match, anya, app = (await stage.record()).id, visit(stage.anya), stage.settings["web_app_url"]
    await anya.play(match, "pass")
    await visit(stage.boris).play(match, "pass")
    await anya.play(match, "draw", "discard Ks")
    async with open_phone(viewport={"width": 320, "height": 568}) as phone:
        page, cards = phone.page, phone.page.locator(".hand button")
        await page.add_init_script(LISTEN)
        await phone.open(stage.boris.launch(f"{app}?page=settings"))
        await phone.press("Ход в два касания")
        await expect(phone.button("Ход в два касания")).to_have_attribute("aria-pressed", "true")

        await phone.open(stage.boris.launch(f"{app}?match={match}"))
        await expect(phone.button("Как играть")).to_be_visible()
        await phone.press("Остаток")
        await expect(page.locator(".note")).to_contain_text("вне комбинаций")
        await page.locator(".note").click()
        await phone.card("7c").click(trial=True)

        # A tap that was made before its card could be discarded does nothing, however late it comes.
        await phone.button("Из колоды").click(trial=True)
        began = time.time()
        await phone.press("Из колоды")
        await phone.card("Kh").click(trial=True)
        await phone.tap(phone.card("7c"), at=began)
        assert not await page.get_by_role("alertdialog").count()
        await phone.card("7d").click()
        await expect(page.get_by_role("alertdialog")).to_contain_text("часть комбинации")
        await phone.press("Отмена")
        async with page.expect_response("**/moves"):
            await phone.card("Kh").dblclick()
        await anya.play(match, "draw", "discard Kc")
        await expect(phone.button("Из колоды")).to_be_enabled()
        assert await heard(phone) == ["card", "card", "turn"]

        await phone.press("Меню")
        await phone.press("Во весь экран")
        assert await phone.told("request_fullscreen") == [{}]
        await phone.press("Меню")
        await phone.press("Звуки")
        await phone.tell("back_button_pressed")
        await phone.press("Из колоды")
        async with page.expect_response("**/moves"):
            await phone.card("Qh").click()
        await phone.press("Меню")
        await phone.press("Звуки")
        await phone.tell("back_button_pressed")
        assert await heard(phone) == []

        await anya.play(match, "draw", "discard Jh")
        await expect(phone.button("Из колоды")).to_be_enabled()
        assert await heard(phone) == ["turn"]
        await phone.tell("visibility_changed", is_visible=False)
        await phone.press("Из колоды")
        await expect(phone.card("3s")).to_be_visible()
        await phone.tell("visibility_changed", is_visible=True)
        assert await heard(phone) == []

        # With a knock to be had, a tap only lifts its card.
        await expect(page.locator(".note")).to_contain_text("Нок заканчивает раунд")
        await phone.card("Qc").click()
        await expect(phone.button("Сбросить Д♣").first).to_be_visible()
        await expect(cards).to_have_count(11)
        await phone.press("Нок")
        await phone.press("К итогу")
        await expect(phone.heading("Победа")).to_be_visible()
        await expect(phone.heading("Борис 19 : 0 Аня")).to_be_visible()
        await expect(page.locator(".score-sheet tfoot tr").first).to_have_text("Счёт190")

        await phone.press("Карты раунда 1")
        await expect(phone.heading("Раунд 1: нок!")).to_be_visible()
        await phone.press("Закрыть")
        await expect(phone.heading("Победа")).to_be_visible()
        assert await heard(phone) == ["won"]

        await phone.open(stage.boris.launch(f"{app}?page=settings"))
        await phone.press("English")
        await expect(phone.heading("Settings")).to_be_visible()
