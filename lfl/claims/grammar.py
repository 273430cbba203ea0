"""The LALR grammar of the claim language, and the node that each of its rules builds."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from lfl.claims.mistakes import error, too_deep
from lfl.claims.syntax import Node
from lfl.claims.tokens import MAX_NESTING, QUALIFIER, Token, require_unqualified

# A rule builds the node of its own name, or of the name after its arrow, unless `Builder` has a method of that name.
# A quantifier or an `if` reaches as far right as it can, because the parser shifts when it could also reduce.
GRAMMAR = """
?start: definition | claim | simple | exercise | EXPRESSION expression -> bare

definition: (LET | CLASS) name sizes EQUALS (expression | generator)
sizes: (LSQB names RSQB | LPAR binders RPAR)?
claim: CLAIM (NAME COLON)? expression (BY expression)?
simple: (SHOW expression | REQUIRE expression | IMPORT string | ASK binder) -> keyword_first
exercise: EXERCISE name POINTS product string LBRACE

?expression: implication (IFF implication)*
?implication: disjunction | disjunction IMPLIES implication -> implies
?disjunction: conjunction | conjunction (OR conjunction)+ -> or
?conjunction: negation | negation (AND negation)+ -> and
?negation: comparison | NOT negation -> not
    | QUANTIFIER binders COLON expression -> keyword_first
    | IF expression THEN expression ELSE expression -> if
?comparison: range ((COMPARE | IN) range)*
?range: combination (DOTS combination)?
?combination: sum (SET_OPERATOR sum)*
?sum: product ((PLUS | MINUS) product)*
?product: unary ((STAR | DIVIDE) unary)*
?unary: atom | MINUS unary -> negative | atom CARET unary -> power

?atom: NAME -> leaf | LITERAL -> leaf | STRING -> leaf
    | atom LPAR (arguments COMMA? | generator)? RPAR -> call
    | atom LSQB indices RSQB -> index
    | LPAR (items COMMA? | generator)? RPAR -> round
    | LSQB (items COMMA?)? RSQB -> listed
    | LBRACE (items COMMA?)? RBRACE -> listed
    | LBRACE pairs COMMA? RBRACE -> map
    | CONDITION pattern IN range BAR expression RBRACE -> comprehension
    | POWERS pieces BAR expression RBRACE -> powers
    | WORD pieces? RPAR -> word

items: expression -> first | items COMMA expression -> further
pairs: expression COLON expression | pairs COMMA expression COLON expression
arguments: argument -> first | arguments COMMA argument -> further
?argument: expression | expression ARROW expression -> function | expression BY expression -> by
generator: expression FOR binders (WHERE expression)?
binders: binder -> first | binders COMMA binder -> further
binder: names IN range
names: name -> first | names COMMA name -> further
?pattern: name | LPAR names COMMA? RPAR -> round
name: NAME -> leaf
string: STRING -> leaf
indices: (expression | star) -> first | indices COMMA (expression | star) -> further
star: STAR

pieces: piece -> first | pieces piece -> further
?piece: base | base CARET exponent -> raised
?base: RUN -> leaf | STRING -> leaf | LPAR pieces? RPAR -> word
?exponent: NAME -> leaf | LITERAL -> leaf | LPAR expression RPAR -> bracketed

%declare EXPRESSION LET CLASS CLAIM SHOW REQUIRE IMPORT ASK EXERCISE POINTS BY FOR WHERE QUANTIFIER IF THEN ELSE
%declare IFF IMPLIES OR AND NOT COMPARE IN DOTS SET_OPERATOR PLUS MINUS STAR DIVIDE CARET ARROW EQUALS COMMA COLON BAR
%declare NAME LITERAL STRING RUN LPAR RPAR LSQB RSQB LBRACE RBRACE CONDITION POWERS WORD
"""

Parts = list[Any]  # tokens, nodes and lists of nodes, as the rule has them


def _node(kind: str, parts: Parts, value: object = None) -> Node:
    """A node that spans all the parts, and has as children those that are not tokens."""
    children: list[Node] = []
    for part in parts:
        if type(part) is list:
            children += part
        elif type(part) is Node:
            children.append(part)
    first, last = parts[0], parts[-1]
    start = (first[0] if type(first) is list else first).start
    end = (last[-1] if type(last) is list else last).end
    return Node(kind, start, end, tuple(children), value)


def _chain(kind: str, parts: Parts) -> Node:
    operators = tuple([token.text for token in parts[1::2]])
    return Node(kind, parts[0].start, parts[-1].end, tuple(parts[::2]), operators)


def _application(kind: str, parts: Parts) -> Node:
    """`f(1)(1)...` nests to the left, which the parser's stack does not show."""
    head = parts[0]
    for _ in range(MAX_NESTING):
        if head.kind not in ("call", "index"):
            return _node(kind, parts)
        head = head.children[0]
    raise too_deep(parts[1])


class Builder:
    """The parser calls the method named after a rule as it reduces that rule, so no tree is walked."""

    call = staticmethod(partial(_application, "call"))
    index = staticmethod(partial(_application, "index"))
    comparison = staticmethod(partial(_chain, "comparison"))
    sum = staticmethod(partial(_chain, "sum"))
    product = staticmethod(partial(_chain, "product"))

    def leaf(self, parts: list[Token]) -> Node | None:
        return parts[0].node

    def bare(self, parts: Parts) -> Any:
        return parts[1]

    def first(self, parts: Parts) -> Parts:
        return parts[:]

    def further(self, parts: Parts) -> Any:
        parts[0].append(parts[-1])
        return parts[0]

    def repeated(self, parts: Parts) -> Any:
        parts[0] += parts[1:]
        return parts[0]

    def pairs(self, parts: Parts) -> Parts:
        found: Parts = parts[0] if len(parts) > 3 else []
        found += (parts[-3], parts[-1])
        return found

    def sizes(self, parts: Parts) -> Any:
        return parts[1] if parts else []

    def definition(self, parts: Parts) -> Node:
        keyword, name, sizes, _, value = parts
        require_unqualified(name)
        return Node(keyword.text, keyword.start, value.end, (name, value, *sizes))

    def claim(self, parts: Parts) -> Node:
        return _node("claim", parts, parts[1].node if type(parts[1]) is Token else None)

    def keyword_first(self, parts: Parts) -> Node:
        return _node(parts[0].text, parts)

    def listed(self, parts: Parts) -> Node:
        return _node("list" if parts[0].text == "[" else "set", parts)

    def expression(self, parts: Parts) -> Node:
        if len(parts) > 3:
            message = "a chain of `iff` needs brackets; to say that all agree, write (p iff q) and (q iff r)"
            raise error(parts[3], message)
        return _node("iff", parts)

    def combination(self, parts: Parts) -> Node:
        operator = parts[1]
        others = [token for token in parts[3::2] if token.text != operator.text]
        # A bracketed difference starts before its first operand does.
        bare = [each for each in parts[::2] if each.kind == "sum" and each.start == each.children[0].start]
        if others or any("-" in each.value for each in bare):
            other, place = (others[0].text, others[0]) if others else ("-", operator)
            message = f"mixing `{operator.text}` and `{other}` needs brackets to say which comes first"
            raise error(place, message)
        return _node(operator.text, parts)

    def bracketed(self, parts: Parts) -> Node:
        inner: Node = parts[1][0] if type(parts[1]) is list else parts[1]
        return inner._replace(start=parts[0].start, end=parts[-1].end)

    def round(self, parts: Parts) -> Node:
        is_one_value = len(parts) == 3 and (type(parts[1]) is Node or len(parts[1]) == 1)
        return self.bracketed(parts) if is_one_value else _node("tuple", parts)

    def powers(self, parts: Parts) -> Node:
        return _node("powers", [parts[0], _node("word", [parts[1]]), *parts[2:]])

    def generator(self, parts: Parts) -> Node:
        body, _, binders = parts[:3]
        end = parts[4].end if len(parts) > 3 else binders[-1].end
        condition = parts[4] if len(parts) > 3 else Node("name", end, end, (), QUALIFIER + "true")
        return Node("generator", body.start, end, (body, condition, *binders))

    def function(self, parts: Parts) -> Node:
        head, _, body = parts
        names = head.children if head.kind == "tuple" else (head,)
        if not names or any(name.kind != "name" for name in names):
            message = "before -> stands a name or a tuple of names; between formulas, write `implies`"
            raise error(head, message)
        return Node("lambda", head.start, body.end, (*names, body))


@cache
def builder(rule: str) -> Callable[[Parts], Any]:
    return getattr(Builder(), rule, None) or partial(_node, rule)
