"""Claims about identifying infinite classes, each with its truth by brute force over a window.

The constants are so small that members and points far from them, and from each other, all behave alike.
"""

from functools import cache
from itertools import product

from tests.campaigns.class_cases import CONNECTIVES, ORDERS
from tests.campaigns.draws import Case

_WORDS = ["".join(each) for length in range(9) for each in product("ab", repeat=length)]


def _mask(points, holds):
    return sum(1 << place for place, each in enumerate(points) if holds(each))


def _is_within(inner, outer):
    return not inner & ~outer


def _condition(draws, atom, depth=2):
    """Text, and the member at each parameter as a bit mask."""
    if depth == 0 or draws.pick([True, False, False]):
        return atom()
    op = draws.pick(list(CONNECTIVES))
    (left, first), (right, second) = _condition(draws, atom, depth - 1), _condition(draws, atom, depth - 1)
    return draws.joined(op, left, right), lambda parameter: CONNECTIVES[op](first(parameter), second(parameter))


def _has_rival(target, seen, members, inside=True):
    others = (each for each in members if each != target and _is_within(target & seen, each))
    return any(not inside or _is_within(each, target) for each in others)


def _telltale_claims(draws, targets, members, seen, points):
    """`targets` and `points` have their text as keys. `seen` is a window past which a target shows nothing new."""
    name = draws.pick(list(targets))
    target, inside = targets[name], [each for each in points if points[each] & targets[name]]
    sample = {draws.pick(inside[:8] or list(points)) for _ in range(draws.pick([0, 1, 2, 3]))}
    shown, written = sum(points[each] for each in sample), "{" + ", ".join(sorted(sample)) + "}"
    return [
        lambda: ("identifiable(C)", not any(_has_rival(each, seen, members) for each in targets.values())),
        lambda: ("self_monitoring(C)", not any(_has_rival(each, seen, members, False) for each in targets.values())),
        lambda: (f"has_telltale(C, {name})", not _has_rival(target, seen, members)),
        lambda: (
            f"telltale(C, {name}, {written})",
            _is_within(shown, target) and not _has_rival(target, shown, members),
        ),
    ]


def periodic_class(draws):
    (x, k), domain = draws.names(2), draws.pick(["Nat", "Nat", "Int"])
    signs = (1,) if domain == "Nat" else (1, -1)

    def up_to(size):
        return range(-size if domain == "Int" else 0, size + 1)

    points = up_to(90)

    def atom():
        op, c, m = draws.pick(list(ORDERS)), draws.pick([0, 0, 1, 2]), draws.pick([2, 3])
        left, right, difference = draws.pick(
            [
                *[(x, f"{k} + {c}", lambda v, p: v - p - c)] * 3,
                (x, c, lambda v, p: v - c),
                (k, c, lambda v, p: p - c),
                (f"{x} % {m}", 1, lambda v, p: v % m - 1),
                (f"{k} % {m}", 1, lambda v, p: p % m - 1),
                (f"({x} - {k}) % {m}", 0, lambda v, p: (v - p) % m),
            ]
        )
        return draws.compared(left, op, right), lambda p: _mask(points, lambda v: ORDERS[op](difference(v, p), 0))

    text, member = _condition(draws, atom)
    member = cache(member)
    extra = draws.pick([{}, {domain: lambda v: True}, {f"{{ z in {domain} | z % 2 == 1 }}": lambda v: v % 2}])
    listed = {name: _mask(points, holds) for name, holds in extra.items()}
    targets = {**listed, **{f"D({p})": member(p) for p in up_to(17)}}
    members, seen = {*listed.values(), *map(member, up_to(60))}, _mask(points, lambda v: abs(v) <= 30)
    far = [(sign * (42 + r), sign * (72 + r)) for sign in signs for r in range(6)]

    def is_limit(target):
        chains = ((member(near), member(later)) for near, later in far)
        return any(
            a != b and _is_within(target & seen, a) and _is_within(a, b) and _is_within(b, target) for a, b in chains
        )

    def is_elastic():
        middle = _mask(points, lambda v: 20 <= abs(v) <= 60)
        return any(middle & member(later) & ~member(near) for near, later in far)

    def is_thick():
        return any(member(near) != member(later) and member(near) & seen for near, later in far)

    name = draws.pick(list(targets)[:3])
    claims = [
        *_telltale_claims(draws, targets, members, seen, {str(v): 1 << points.index(v) for v in up_to(20)}),
        lambda: ("has_limit_point(C)", any(map(is_limit, targets.values()))),
        lambda: (f"limit_point(C, {name})", is_limit(targets[name])),
        lambda: ("forall L in C: not limit_point(C, L)", not any(map(is_limit, targets.values()))),
        lambda: ("infinite_elasticity(C)", is_elastic()),
        lambda: ("finite_thickness(C)", not is_thick()),
    ]
    whole = " union ".join(["D", *(f"{{ {each} }}" for each in listed)])
    definitions = f"class D = {{ {x} in {domain} | {text} }} for {k} in {domain}\nlet C = {whole}"
    return Case(definitions, *draws.pick(claims)())


_STRING_ATOMS = {
    "prefix(U, W)": lambda w, u: w.startswith(u),
    "prefix(W, U)": lambda w, u: u.startswith(w),
    "W == U": lambda w, u: w == u,
    "len(W) <= len(U)": lambda w, u: len(w) <= len(u),
    "len(W) == len(U)": lambda w, u: len(w) == len(u),
    "W in /a*/": lambda w, u: "b" not in w,
    "U in /a*/": lambda w, u: "b" not in u,
    'U == ""': lambda w, u: not u,
}


@cache
def _strings(atom, holds, parameter):
    return _mask(_WORDS, lambda w: _STRING_ATOMS[atom](w, parameter) == holds)


def string_class(draws):
    """Its mirror image, with `suffix`, has the same properties."""
    w, u = draws.names(2)
    is_mirrored = draws.pick([False, False, True])

    def quoted(word):
        return f'"{word[::-1] if is_mirrored else word}"'

    def atom():
        chosen, holds = draws.pick(list(_STRING_ATOMS)), draws.pick([True, True, False])
        text = chosen.replace("U", u).replace("W", w).replace("prefix", "suffix" if is_mirrored else "prefix")
        return text if holds else f"not ({text})", lambda parameter: _strings(chosen, holds, parameter)

    text, member = _condition(draws, atom)
    listed = draws.pick([{}, {"String": 2 ** len(_WORDS) - 1}, {"/a*/": _strings("W in /a*/", True, "")}])
    targets = {**listed, **{f"D({quoted(each)})": member(each) for each in _WORDS if len(each) <= 2}}
    members = {*listed.values(), *(member(each) for each in _WORDS if len(each) <= 6)}
    points = {quoted(each): 1 << place for place, each in enumerate(_WORDS) if len(each) <= 3}
    claims = _telltale_claims(draws, targets, members, _mask(_WORDS, lambda each: len(each) <= 4), points)
    whole = " union ".join(["D", *(f"{{ {each} }}" for each in listed)])
    definitions = f"alphabet a b\nclass D = {{ {w} in String | {text} }} for {u} in String\nlet C = {whole}"
    return Case(definitions, *draws.pick(claims)())
