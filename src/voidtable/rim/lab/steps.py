"""A fight as a chain. The rules are the table's; this adds only the tactics of the ruling `estimate-tactics`."""

from collections.abc import Callable
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from voidtable.dice.notation import parse
from voidtable.engine.play import Play
from voidtable.odds.chain import Chain, End, Forget, Read, Step, Steps, When
from voidtable.odds.exact import chance, outcomes
from voidtable.rim.checks.panic import Panic, gain_stress
from voidtable.rim.checks.rules import Attempt, Result, nerves, roll_test
from voidtable.rim.combat import rules
from voidtable.rim.combat.rules import Foe, Side
from voidtable.rim.fighter import Fighter
from voidtable.rim.gear.items import Range
from voidtable.rim.injury.rules import Hit, bleed, take_hit
from voidtable.rim.lab.lineup import Attack, Lineup, Member, Push

# The slots. BLOW and MARK are working space within one attack, and the crew's fighters follow.
FOES, FIRST, BLOW, MARK, CREW = range(5)
Foes = tuple[Foe, ...]


class Blow(Struct, frozen=True):
    """What a character's test does to others."""

    hit: Hit | None = None
    hysterics: bool = False


class Mark(Struct, frozen=True):
    """Whom an enemy is attacking, and whether it would fall to a blow struck in rage."""

    target: int = -1
    frail: bool = False


def stands(fighter: Fighter) -> bool:
    return not fighter.down


def any_left(foes: Foes) -> bool:
    return any(foe.wounds_left for foe in foes)


def _lands(blow: Blow) -> bool:
    return blow.hit is not None


def _heard(blow: Blow) -> bool:
    return blow.hysterics


def _target(mark: Mark) -> int:
    return mark.target


def _frail(mark: Mark) -> bool:
    return mark.frail


def _is(wanted: object) -> Callable[[object], bool]:
    return lambda value: value == wanted


def _struck(foes: Foes, at: int, hit: Hit) -> Foes:
    foe = rules.strike(foes[at], hit)
    return (*foes[:at], foe if foe.wounds_left else Foe(0), *foes[at + 1 :])


class Plan:
    """How one character fights each enemy: the attack that wounds most on average, and the likeliest defence."""

    def __init__(self, lineup: Lineup, member: Member) -> None:
        self.member, self.switches = member, lineup.switches
        attack, defence = cache(self._best_attack), cache(self._best_defence)
        pairs = zip(member.matchups, lineup.opponents, strict=True)
        self.attacks = [attack(matchup.attacks, opponent.foe) for matchup, opponent in pairs]
        self.defences = [defence(matchup.defences) for matchup in member.matchups]
        tested = {each.attribute for each in (*self.defences, *(a.attempt for a in self.attacks if a))}
        # Nerves that touch none of these tests are forgotten, which leaves far fewer states.
        calm = Fighter()
        self._idle = {
            flag: False
            for flag in ("rush", "shaken", "tremors")
            if all(nerves(replace(calm, **{flag: True}), each) == nerves(calm, each) for each in tested)
        }

    def _best_attack(self, attacks: tuple[Attack, ...], foe: Foe) -> Attack | None:
        # A deep reserve of wounds, so that a piercing or a heavier weapon shows its worth.
        foe = replace(foe, wounds_left=999)

        def worth(attack: Attack) -> tuple[float, float]:
            results = outcomes(
                lambda play: self.test(play, self.member.fighter, attack.attempt, Push.ATTACKS)[1]
            )
            hits = [
                (rules.hit_dealt(attack.weapon, r, self.switches), p) for r, p in results.items() if r.passed
            ]
            after = [(rules.strike(foe, hit), float(p)) for hit, p in hits]
            wounds = sum((foe.wounds_left - left.wounds_left) * p for left, p in after)
            return wounds + sum((foe.armour - left.armour) * p for left, p in after) / 2, wounds

        return max(attacks, key=worth) if len(attacks) > 1 else next(iter(attacks), None)

    def _best_defence(self, defences: tuple[Attempt, ...]) -> Attempt:
        def passes(attempt: Attempt) -> float:
            results = outcomes(lambda play: self.test(play, self.member.fighter, attempt, Push.DEFENCES)[1])
            return float(chance(results, lambda result: result.passed))

        return max(defences, key=passes) if len(defences) > 1 else defences[0]

    def test(self, play: Play, fighter: Fighter, attempt: Attempt, sort: Push) -> tuple[Fighter, Result]:
        tactics = self.member.tactics
        if tactics.push in (sort, Push.ALWAYS) and fighter.stress < tactics.push_below:
            attempt = replace(attempt, push=True)
        return roll_test(fighter, attempt, play, self.switches)

    def kept(self, fighter: Fighter) -> Fighter:
        """The fighter, less what can no longer change anything."""
        if fighter.down:
            return Fighter(stress=fighter.stress, down=True, saves=fighter.saves)
        return replace(fighter, **self._idle)

    def aim(self, foes: Foes) -> int | None:
        """The first standing enemy that can be attacked."""
        return next((at for at, foe in enumerate(foes) if foe.wounds_left and self.attacks[at]), None)

    def approach(self, foes: Foes) -> tuple[Attack | None, bool]:
        at = self.aim(foes)
        return (None, False) if at is None else (self.attacks[at], self.member.matchups[at].touching)

    def attack(
        self, play: Play, fighter: Fighter, approach: tuple[Attack | None, bool]
    ) -> tuple[Fighter, Blow]:
        attack, touching = approach
        if attack is None:
            return fighter, Blow()
        fighter, result = self.test(play, fighter, attack.attempt, Push.ATTACKS)
        if result.passed:
            return self.kept(fighter), Blow(rules.hit_dealt(attack.weapon, result, self.switches))
        return self.kept(fighter), _outburst(result, touching)

    def land(self, play: Play, foes: Foes, blow: Blow) -> tuple[Foes]:
        at = self.aim(foes)
        return (_struck(foes, at, blow.hit) if blow.hit and at is not None else foes,)

    def defend(
        self, attempt: Attempt, harm: Hit, touching: bool, play: Play, fighter: Fighter, frail: bool
    ) -> tuple[Fighter, Blow]:
        fighter, result = self.test(play, fighter, attempt, Push.DEFENCES)
        blow = _outburst(result, touching)
        if rules.blow_lands(result, stands(fighter), not (blow.hit and frail)):
            fighter = take_hit(fighter, rules.hit_suffered(harm, result, self.switches), play, self.switches)
        return self.kept(fighter), blow

    def bleed(self, play: Play, fighter: Fighter) -> tuple[Fighter]:
        return (self.kept(bleed(fighter, play)),)


def _outburst(result: Result, touching: bool) -> Blow:
    return Blow(
        rules.RAGE if touching and result.panic is Panic.RAGE else None, result.panic is Panic.HYSTERICS
    )


def _hear(play: Play, fighter: Fighter) -> tuple[Fighter]:
    return (gain_stress(fighter, "hysterics", play) if stands(fighter) else fighter,)


def _initiative(play: Play) -> tuple[Side]:
    return (Side.CREW if rules.crew_go_first(play) else Side.ENEMIES,)


def _pick(focused: bool, play: Play, frail: bool, *standing: bool) -> tuple[Mark]:
    places = [at for at, upright in enumerate(standing) if upright]
    pick = 0 if focused else play.roll(parse(f"d{len(places)}"), "a target") - 1
    return (Mark(places[pick], frail),)


class Rounds:
    """Builds the steps. Those that are alike are shared, and so are their tables."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.plans = [Plan(lineup, member) for member in lineup.crew]
        places = range(len(lineup.crew))
        self.standing = [Read(CREW + at, stands) for at in places]
        self.won = When(_is(False), [Read(FOES, any_left)], [End()])
        self.lost = When(lambda *standing: not any(standing), self.standing, [End()])
        hear = [Step(_hear, [Read(CREW + at)], [CREW + at]) for at in places]
        self.hysterics = [
            When(bool, [Read(BLOW, _heard)], [hear[other] for other in member.heard_by])
            for member in lineup.crew
        ]
        self.turns = [self._turn(at) for at in places]
        self._defence = cache(self._new_defence)
        self.attacks = [self._enemy_attack(at) for at in range(len(lineup.opponents))]

    def chain(self) -> Chain:
        lineup = self.lineup
        roll = [Step(_initiative, [], [FIRST])]
        whole = self._round(self._crew(), self._enemies())
        crew, enemies = self._crew(rest=True), self._enemies(rest=True)
        if lineup.side is None:
            opening = [*roll * (lineup.first is None), *whole]
        elif lineup.side is Side.CREW:
            opening = [*crew, *enemies * (lineup.first is Side.CREW)]
        else:
            opening = [*enemies, *crew * (lineup.first is Side.ENEMIES)]
        if "initiative-every-round" in lineup.switches:
            opening, whole = [*opening, Forget([FIRST])], [*roll, *whole, Forget([FIRST])]
        foes = tuple(opponent.foe for opponent in lineup.opponents)
        fighters = [plan.kept(plan.member.fighter) for plan in self.plans]
        slots = range(CREW, CREW + len(fighters))
        fates = [Read(slot, lambda fighter: (fighter.down, fighter.saves)) for slot in slots]
        stresses = [[Read(slot, lambda fighter: fighter.stress)] for slot in slots]
        start = [foes, lineup.first, Blow(), Mark(), *fighters]
        return Chain(start, opening, whole, [[Read(FOES, any_left), *fates], *stresses])

    def _round(self, crew: Steps, enemies: Steps) -> list[Step | When | Forget | End]:
        first = [Read(FIRST)]
        return [When(_is(Side.CREW), first, crew), *enemies, When(_is(Side.ENEMIES), first, crew)]

    def _crew(self, rest: bool = False) -> list[Step | When | Forget | End]:
        turns = zip(self.turns, self.lineup.crew, strict=True)
        return [*(step for turn, member in turns if not (rest and member.acted) for step in turn), self.lost]

    def _enemies(self, rest: bool = False) -> list[Step | When | Forget | End]:
        pairs = zip(self.attacks, self.lineup.opponents, strict=True)
        return [
            step for attack, each in pairs for step in attack * (each.attacks_left if rest else each.attacks)
        ]

    def _turn(self, at: int) -> list[When | Forget]:
        plan, slot = self.plans[at], CREW + at
        steps: Steps = [
            Step(plan.attack, [Read(slot), Read(FOES, plan.approach)], [slot, BLOW]),
            self.hysterics[at],
            Step(plan.land, [Read(FOES), Read(BLOW)], [FOES]),
            self.won,
            Step(plan.bleed, [Read(slot)], [slot]),
        ]
        return [When(bool, [self.standing[at]], steps), Forget([BLOW])]

    def _enemy_attack(self, at: int) -> list[When | Forget]:
        opponent = self.lineup.opponents[at]
        distances = [member.matchups[at].distance for member in self.lineup.crew]
        touching = Range.TOUCH in distances

        def frail(foes: Foes) -> bool:
            return touching and not rules.strike(foes[at], rules.RAGE).wounds_left

        def enraged(play: Play, foes: Foes) -> tuple[Foes]:
            return (_struck(foes, at, rules.RAGE),)

        steps: Steps = [
            Step(partial(_pick, self.lineup.focused[at]), [Read(FOES, frail), *self.standing], [MARK]),
            *(
                self._defence(place, plan.defences[at], opponent.harm, distances[place])
                for place, plan in enumerate(self.plans)
            ),
            *[When(bool, [Read(BLOW, _lands)], [Step(enraged, [Read(FOES)], [FOES]), self.won])] * touching,
            self.lost,
        ]
        return [When(bool, [Read(FOES, lambda foes: foes[at].wounds_left > 0)], steps), Forget([BLOW, MARK])]

    def _new_defence(self, at: int, attempt: Attempt, harm: Hit, distance: Range) -> When:
        harm, touching = rules.harm_from(harm, distance), distance is Range.TOUCH
        slot, rule = CREW + at, partial(self.plans[at].defend, attempt, harm, touching)
        step = Step(rule, [Read(slot), Read(MARK, _frail)], [slot, BLOW])
        return When(_is(at), [Read(MARK, _target)], [step, self.hysterics[at]])
