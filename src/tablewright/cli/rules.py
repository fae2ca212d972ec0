"""The `rules` command of either game."""

from tablewright.cli.console import Console
from tablewright.cli.parser import Args, Parser, house_rules
from tablewright.core.rules import HouseRules, spelled


def add_rules_command(parser: Parser, kind: type[HouseRules]) -> None:
    def run(args: Args, console: Console) -> None:
        show_rules(house_rules(kind, args), console)

    parser.command("rules", run, "List the house rules with their meanings", "--ruleset default").add_rules()


def show_rules(rules: HouseRules, console: Console) -> None:
    described = rules.describe()
    console.show({"rules": described, "presets": rules.presets})
    rows = []
    for rule in described:
        now, default = spelled(rule["value"]), spelled(rule["default"])
        others = ", ".join(spelled(value) for value in rule["values"] or () if value != rule["value"])
        value = (now if now == default else f"{now} (default {default})").replace(",", ", ")
        rows.append((rule["name"], value, others, rule["meaning"]))
    console.table(("Rule", "Value", "Or", "Meaning"), rows)
    for name, changes in rules.presets.items():
        if changes:
            console.line(f"Preset {name}: " + ", ".join(f"{key}={value}" for key, value in changes.items()))
