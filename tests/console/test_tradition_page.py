"""Setting up a tradition of one's own in Chromium."""

from playwright.sync_api import expect

from referee.console.remembered import Choices, UnsavedTradition
from referee.rules.loader import load_ruleset, own_names
from tests.support.console import PHONE, console, control, enter, fits, press, state
from tests.support.helpers import until


def write_a_rule(page, sentence):
    enter(page, "Your rule", sentence)
    press(page, "That is right")


def test_a_tradition_is_set_up_saved_changed_and_deleted(browse):
    Choices(players=("Ann", "Ben"), options=["uno"], hand=9).save()
    with console() as (host_url, _):
        host = browse(host_url, PHONE)
        host.goto(f"{host_url}#setup/rules")
        press(host, "Make your own")
        expect(host.get_by_label("Start from")).to_have_value("catalina")
        host.get_by_label("Its name").fill("Knock")
        expect(host.get_by_text("comes with the referee")).to_be_visible()
        host.get_by_label("Its name").fill("Gran’s <b>Mao")
        host.get_by_label("Decks").select_option("2")
        host.get_by_label("Direction").select_option("counterclockwise")

        host.get_by_text("Optional rules (1 on)").click()
        host.get_by_text("Last cards and winning").click()
        host.get_by_label("before anyone else does").check()
        expect(host.get_by_label("say “uno”")).not_to_be_checked()
        host.get_by_label("grows to a set number").check()
        host.get_by_label("Cards in the hand").select_option("12")
        expect(host.get_by_text("An ace skips the next")).to_be_hidden()
        host.get_by_text("Switch off rules of catalina").click()
        host.get_by_label("An ace skips the next").uncheck()
        assert fits(host)

        press(host, "Add a rule")
        write_a_rule(host, "five cards each")
        expect(host.get_by_label("Cards each")).to_have_value("5")
        press(host, "Add a rule")
        host.get_by_label("Your rule", exact=True).fill("on a nine say hello")
        host.reload()
        expect(host.get_by_label("Its name")).to_have_value("Gran’s <b>Mao")
        press(host, "Save")
        expect(host.get_by_text("Finish the rule that you are making")).to_be_visible()
        press(host, "Read", "That is right")
        expect(host.get_by_text("Your own rules (1)")).to_be_visible()
        press(host, "Save")

        expect(host.locator(".ruleset[aria-pressed=true]")).to_contain_text("Gran’s <b>Mao")
        expect(host.get_by_label("Cards each").locator(":checked")).to_contain_text("say (5)")
        expect(host.get_by_label("Decks").locator(":checked")).to_contain_text("say (2)")
        saved = load_ruleset("Gran's <b>Mao")
        assert (saved.rules["house-1"].say, saved.rules["hand-limit"].number) == ("hello", 12)
        assert "last-card-race" in saved.rules and not {"uno", "ace-skips"} & saved.ids
        assert saved.customs.direction == "counterclockwise"

        host.goto(f"{host_url}#practise")
        host.locator(".ruleset", has_text="Gran’s").click()
        press(host, "Change Gran’s <b>Mao")
        expect(host.get_by_text("hello")).to_be_hidden()
        host.get_by_text("Your own rules (1)").click()
        host.get_by_role("button", name="Change: ").click()
        write_a_rule(host, "on a nine say goodbye")
        expect(host.locator(".list")).to_contain_text("goodbye")
        press(host, "Back", "Make your own", "Cancel", "Carry on with Gran’s <b>Mao", "Save")
        expect(control(host, "Start practising")).to_be_visible()
        assert load_ruleset("grans-b-mao").rules["house-1"].say == "goodbye"
        assert UnsavedTradition.load().tradition is None

        press(host, "Delete Gran’s <b>Mao", "Cancel")
        assert own_names() == ["grans-b-mao"]
        press(host, "Delete Gran’s <b>Mao", "Delete it")
        expect(host.locator(".ruleset[aria-pressed=true]")).to_contain_text("catalina")
        until(lambda: state(host_url)["choices"]["rules"] == "catalina")
        assert own_names() == []
