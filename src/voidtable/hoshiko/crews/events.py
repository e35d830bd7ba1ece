from voidtable.engine.events import Event


class SignedOn(Event, frozen=True):
    text, rule = "{who} signs on, for {station}.", "ship-jobs"

    station: str


class SheetRead(Event, frozen=True):
    text, rule = "{who} is {how} from GCS, with {skills} and {jobs} to confirm.", "ship-jobs"

    how: str
    skills: str
    jobs: str


class SheetDoubted(Event, frozen=True):
    text, tone = "{warning}", "bad"

    warning: str


class SheetEdited(Event, frozen=True):
    text, tone = "{who}’s sheet is changed.", "quiet"


class JobAssigned(Event, frozen=True):
    text, tone, rule = "{who} uses {skill} for {job}.", "quiet", "ship-jobs"

    job: str
    skill: str


class JobsConfirmed(Event, frozen=True):
    text, tone, rule = "{who}’s jobs are confirmed.", "quiet", "ship-jobs"


class Posted(Event, frozen=True):
    text = "{who} is {where}."

    where: str


class ConditionSet(Event, frozen=True):
    text, rule = "{who} is {condition}.", "hurt-crew"

    condition: str


class CrewClaimed(Event, frozen=True):
    text = "{player} plays {who}."

    player: str


class SignedOff(Event, frozen=True):
    text = "{who} leaves the campaign."
