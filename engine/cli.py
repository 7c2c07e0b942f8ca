"""The subcommands. They need no display and do not load Qt."""

import argparse
import gc
import io
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from engine import __version__
from engine.campaign.model import Campaign
from engine.errors import Refusal
from engine.files import native, reading
from engine.files.disk import expanded, read_bytes, unused_path, write_atomically
from engine.files.replacing import Kind, check_replaceable
from engine.limits import MAX_HP
from engine.printing.choices import LAYOUTS, PAPERS, Choices, local_paper
from engine.rules.state.levels import LEVELS, WOUNDS, thresholds_by_id
from engine.rules.wording.levels import accumulation_text, effects_of, injury_range
from engine.summary import describe, summary
from engine.text import folded, listed, parse_whole
from engine.translation import _


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="woundtrack",
        description=_("GURPS character sheets with Threshold Injury. With no command it opens the window."),
        usage="woundtrack [FILE]\n       woundtrack COMMAND ...",
    )
    parser.add_argument("--version", action="version", version=f"Woundtrack {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="woundtrack")
    table = commands.add_parser("table", help=_("the wound thresholds for some HP"))
    table.add_argument("hp", metavar="HP")
    show = commands.add_parser("show", help=_("a summary of each character"))
    gather = commands.add_parser("import", help=_("gather characters into one file"))
    pdf = commands.add_parser("pdf", help=_("print characters"))
    export = commands.add_parser("export", help=_("write one character as a GCS sheet"))
    export.add_argument("files", metavar="FILE", nargs=1, type=Path, help=_("a character file"))
    export.add_argument("--name", help=_("who, where the file holds several"))
    forecast = commands.add_parser("forecast", help=_("fight an encounter out many times"))
    forecast.add_argument("--encounter", metavar="NAME", help=_("default: the one that is open"))
    forecast.add_argument("--fights", metavar="N", help=_("default: 2,000"))
    forecast.add_argument("--seed", metavar="N", default="1")
    for command in (show, gather, pdf, forecast):
        command.add_argument(
            "files",
            metavar="FILE",
            nargs="*" if command is pdf else "+",
            type=Path,
            help=_("a character file, or a folder of them"),
        )
    for command in (table, show, forecast):
        command.add_argument("--json", action="store_true")
    for command, suffix in ((gather, native.SUFFIX), (pdf, ".pdf"), (export, ".gcs")):
        command.add_argument("-o", "--output", metavar=f"OUT{suffix}", type=Path, required=True)
    for command in (gather, export):
        command.add_argument("--force", action="store_true", help=_("replace OUT if it exists"))
    pdf.add_argument("--paper", type=str.lower, choices=PAPERS, help=_("default: from the locale"))
    pdf.add_argument("--layout", type=str.lower, choices=LAYOUTS, default="sheet")
    pdf.add_argument("--clean", action="store_true", help=_("leave out current wounds"))
    pdf.add_argument("--reference", action="store_true", help=_("add a page of rules and healing"))
    pdf.add_argument("--blank", action="store_true", help=_("an empty sheet for pencil; needs no FILE"))
    return parser


class _Run:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.failed = False
        self.unread: list[Path] = []

    def complain(self, about: object, cause: object) -> None:
        self.failed = True
        print(_one_line(f"woundtrack: {about}: {cause}"), file=sys.stderr)

    def contents(self) -> Iterator[tuple[Path, reading.Contents]]:
        for given in expanded(self.args.files):
            paths = list(reading.files_among([given]))
            if not paths:
                self.complain(given, _("The folder holds no character files."))
            for path in paths:
                try:
                    yield path, reading.read_file(path)
                except Refusal as refusal:
                    self.unread.append(path)
                    self.complain(path, refusal)

    def table(self) -> None:
        hp = parse_whole(self.args.hp, "HP", 1, MAX_HP)
        if self.args.json:
            print(json.dumps(thresholds_by_id(hp), indent=2))
            return
        width = max(6, *(len(injury_range(level, hp)) for level in WOUNDS))
        rows = [(_("Level"), _("Injury"), _("Accumulation"), _("Effects"))]
        for level in WOUNDS:
            rows.append(
                (LEVELS[level].name, injury_range(level, hp), accumulation_text(level), ", ".join(effects_of(level)))
            )
        for name, injury, accumulation, effects in rows:
            print(f"{name:<18} {injury:>{width}}  {accumulation:<12}  {effects}")

    def show(self) -> None:
        found = []
        for path, contents in self.contents():
            campaign = reading.as_campaign(contents)
            found += [{"file": str(path)} | summary(campaign, who) for who in campaign.combatants]
        if self.args.json:
            print(json.dumps(found, indent=2))
        else:
            print("\n\n".join("\n".join(map(_one_line, describe(each))) for each in found))

    def forecast(self) -> None:
        from engine.campaign import forecast
        from engine.campaign.forecast_run import Run
        from engine.forecast_report import forecast_json, forecast_lines

        fights = parse_whole(self.args.fights or str(forecast.USUAL_FIGHTS), "--fights", 1, forecast.MAX_FIGHTS)
        seed = parse_whole(self.args.seed, "--seed", -(10**15), 10**15)
        files = [contents for _path, contents in self.contents()]
        if self.failed:
            return
        campaign = files.pop(0) if isinstance(files[0], Campaign) else Campaign()
        assert isinstance(campaign, Campaign)
        scene = forecast.scene_of(reading.gather(_at_encounter(campaign, self.args.encounter), files))
        run = Run([scene], fights, seed)
        run.gather(wait=True)
        found = forecast.forecast_of(scene, run.tallies[0])
        if self.args.json:
            print(json.dumps(forecast_json(found) | {"left_out": forecast.left_out(scene)}, indent=2))
        else:
            print("\n".join(map(_one_line, [*forecast_lines(found), "", *forecast.left_out(scene)])))

    def gather(self) -> None:
        from engine.files.gathering import gather_files

        output = self.args.output
        self._check_output("woundtrack")
        files = list(self.contents())
        self._spare([path for path, contents in files if not isinstance(contents, Campaign)])
        own = [contents for path, contents in files if isinstance(contents, Campaign) and self._is_output(path)]
        others = [(path, contents) for path, contents in files if not self._is_output(path)]
        if files:
            campaign, report = gather_files(others, output, own[0] if own else None)
            if output.is_file() and not own and (backup := self._backed_up(campaign)):
                report.append((output, _("What it held before is kept as “{name}”.").format(name=backup.name)))
            native.save(campaign, output)
            for path, line in report:
                print(_one_line(f"{path}: {line}"))

    def _check_output(self, kind: Kind) -> None:
        if self.args.output.exists() and not self.args.force:
            raise Refusal(_("The file exists. Add --force to replace it."))
        check_replaceable(self.args.output, kind)

    def export(self) -> None:
        from engine.files.gcs.export.sheet import exported

        self._check_output("gcs")
        files = list(self.contents())
        self._spare([path for path, _contents in files])
        if files:
            campaign = reading.gather(Campaign(), [contents for _path, contents in files])
            data, report = exported(campaign, _chosen(campaign, self.args.name))
            write_atomically(self.args.output, [data])
            for line in report:
                print(_one_line(f"{self.args.output}: {line}"))

    def _backed_up(self, new: Campaign) -> Path | None:
        """Keep a copy of the output, if replacing it would lose something."""
        from engine.files.gathering import loses_something

        output = self.args.output
        with suppress(Refusal):
            if not loses_something(reading.as_campaign(reading.read_file(output)), new):
                return None
        if not output.stat().st_size:
            return None
        backup = unused_path(output.parent, output.name, ".bak")
        write_atomically(backup, [read_bytes(output)])
        return backup

    def pdf(self) -> None:
        from engine.printing.document import render
        from engine.printing.subject import subjects_of

        args, subjects, paths = self.args, [], []
        if args.blank and args.layout != "sheet":
            raise Refusal(_("Only the full sheet comes blank. Leave out --blank or --layout."))
        check_replaceable(args.output, "pdf")
        for path, contents in self.contents():
            campaign = reading.as_campaign(contents)
            subjects += subjects_of(campaign, campaign.combatants)
            paths.append(path)
        if paths or not args.files:
            self._spare(paths)
            choices = Choices(
                args.paper or local_paper(),
                args.layout,
                wounds=not args.clean,
                reference=args.reference,
                blank=args.blank,
            )
            document = render(subjects, choices)
            write_atomically(args.output, [document.pdf])
            for warning in document.warnings:
                print(_one_line(f"woundtrack: {args.output}: {warning}"), file=sys.stderr)

    def _is_output(self, path: Path) -> bool:
        return self.args.output.exists() and path.exists() and path.samefile(self.args.output)

    def _spare(self, sources: Sequence[Path]) -> None:
        if any(map(self._is_output, self.unread)):
            raise Refusal(_("This is one of the files that could not be read, so it is not replaced."))
        if any(map(self._is_output, sources)):
            raise Refusal(_("This is one of the files being read, which are never written to."))


def _chosen(campaign: Campaign, name: str | None) -> str:
    """Copies that share a sheet count as one."""
    names = {who: campaign.name_of(who) for who in campaign.combatants}
    wanted = name and folded(name)
    found = [who for who, each in names.items() if wanted in (None, folded(each), folded(campaign.sheet_of(who).name))]
    if len({campaign.combatants[who].sheet for who in found}) == 1:
        return found[0]
    if name is None:
        raise Refusal(_("Say with --name which character to export: {names}.").format(names=listed([*names.values()])))
    text = (
        _("Several characters are called “{name}”.") if found else _("Nobody is called “{name}”. There are: {names}.")
    )
    raise Refusal(text.format(name=name, names=listed([*names.values()])))


def _at_encounter(campaign: Campaign, name: str | None) -> Campaign:
    named = [each.id for each in campaign.encounters if folded(each.name) == folded(name or "")]
    if name is None or named == [campaign.encounter]:
        return campaign
    if len(named) != 1:
        text = (
            _("Several encounters are called “{name}”.")
            if named
            else _("No encounter is called “{name}”. There are: {names}.")
        )
        raise Refusal(text.format(name=name, names=listed([each.name for each in campaign.encounters])))
    return campaign.but(encounter=named[0], fight=None, order=())


def _one_line(text: str) -> str:
    """Text from a file cannot start a new line or steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def main(argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would give a pipe or a file its old code page
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    run = _Run(_parser().parse_args(argv))
    command = run.gather if run.args.command == "import" else getattr(run, run.args.command)
    gc.set_threshold(100_000)  # a run makes much that lasts and little garbage
    try:
        command()
    except Refusal as refusal:
        run.complain(getattr(run.args, "output", run.args.command), refusal)
    except OSError as error:  # such as a name that is too long to look for
        run.complain(error.filename or run.args.command, f"{error.strerror}.")
    return int(run.failed)
