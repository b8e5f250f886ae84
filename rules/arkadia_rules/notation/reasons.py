"""Why a typed roll is refused. Each follows the place and the text that it is about."""

from arkadia_rules import limits
from arkadia_rules.messages import Message

TOO_LONG = Message(
    "a typed roll holds at most {limit} characters.",
    "un jet saisi compte au plus {limit} caractères.",
).format(limit=limits.LABEL_LENGTH)
TOO_MANY_DICE = Message(
    "a roll throws at most {limit} dice.", "un jet lance au plus {limit} dés."
).format(limit=limits.DICE)
BAD_SIDES = Message("a die has 1 to {limit} sides.", "un dé a de 1 à {limit} faces.").format(
    limit=limits.SIDES
)
TOO_MANY_MODIFIERS = Message(
    "a roll takes at most {limit} modifiers.", "un jet accepte au plus {limit} modificateurs."
).format(limit=limits.MODIFIERS)
MODIFIER_TOO_LARGE = Message(
    "a modifier stays within ±{limit}.", "un modificateur ne dépasse pas ±{limit}."
).format(limit=limits.MODIFIER_VALUE)
DC_TOO_LARGE = Message(
    "a difficulty stays within ±{limit}.", "une difficulté ne dépasse pas ±{limit}."
).format(limit=limits.NUMBER)

NOTHING_TO_ROLL = Message(
    "there is no die or skill to roll.", "il n’y a ni dé ni compétence à lancer."
)
NO_DICE = Message("throw at least one die.", "lancez au moins un dé.")
BAD_KEEP = Message(
    "keep at least one die, and no more than are thrown.",
    "gardez au moins un dé, et pas plus qu’il n’en est lancé.",
)
NO_SIDES = Message("a die needs its number of sides.", "il manque le nombre de faces du dé.")
NO_SIGN = Message(
    "a + or a - must join this to what comes before.",
    "un + ou un - doit relier ceci à ce qui précède.",
)
LOOSE_NUMBER = Message(
    "a number needs + or - before it to be a modifier, or DC to be the difficulty.",
    "un nombre suit + ou - si c’est un modificateur, ou DC si c’est la difficulté.",
)
NUMBER_OR_COUNT = Message(
    "the number could be a modifier or a count of dice. Put a sign before the die, or no space.",
    "ce nombre peut être un modificateur ou un nombre de dés. Mettez un signe avant le dé, ou "
    "retirez l’espace.",
)
DROP_OR_DIE = Message(
    "this could drop dice or add one. Write 4d6dl1 to drop the lowest, or 4d6+d4 to add a die.",
    "ceci peut écarter des dés ou en ajouter un. Écrivez 4d6dl1 pour écarter le plus bas, ou "
    "4d6+d4 pour ajouter un dé.",
)
REPEATED = Message(
    "a typed roll is made once. Send it again to repeat it; 3d20 would add three dice up.",
    "un jet saisi ne se fait qu’une fois. Renvoyez-le pour le répéter ; 3d20 additionnerait "
    "trois dés.",
)
LONE_BRACKET = Message("this bracket has no partner.", "il manque l’autre parenthèse.")
LOOSE_SIGN = Message(
    "a die, a skill or a number must follow this sign.",
    "ce signe doit être suivi d’un dé, d’une compétence ou d’un nombre.",
)
NEVER_ROLLED = Message(
    "{name} is a fixed value, and is never rolled.",
    "{name} est une valeur fixe, qui ne se lance jamais.",
)
A_DEFENCE = Message(
    "{name} is never rolled: it is the difficulty of someone else’s test.",
    "{name} ne se lance jamais : c’est la difficulté du test d’un adversaire.",
)

NO_DC = Message(
    "a difficulty is followed by a whole number.", "une difficulté est suivie d’un nombre entier."
)
TWO_DCS = Message("this roll already has a difficulty.", "ce jet a déjà une difficulté.")
SUM_AFTER_DC = Message(
    "this could change the difficulty or the roll. Write modifiers before the difficulty.",
    "ceci peut modifier la difficulté ou le jet. Écrivez les modificateurs avant la difficulté.",
)
BARE_GREATER = Message(
    "it is unclear whether a tie would succeed. Write DC or >= before the lowest success.",
    "on ne sait pas si l’égalité réussirait. Écrivez DC ou >= devant la plus petite réussite.",
)
BAD_COMPARISON = Message(
    "a test succeeds on its difficulty or more, written DC 12 or >= 12.",
    "un test réussit dès qu’il atteint sa difficulté, qui s’écrit DC 12 ou >= 12.",
)
FREE_WITH_DC = Message(
    "only a test has a difficulty, and a test keeps one D20 and no other die.",
    "seul un test a une difficulté, et un test garde un seul D20, sans autre dé.",
)
TOO_MANY_D20 = Message(
    "a test never throws more than two dice.", "un test ne lance jamais plus de deux dés."
)
FREE_WITH_EDGE = Message(
    "it is unclear which of these dice to keep. Write 2d8kh1 for the higher, 2d8kl1 for the "
    "lower, or “damage d8” for damage.",
    "on ne sait pas lequel de ces dés garder. Écrivez 2d8kh1 pour le plus haut, 2d8kl1 pour le "
    "plus bas, ou « dégâts d8 » pour des dégâts.",
)

DAMAGE_DIE = Message(
    "damage is one D4, D6, D8, D10, D12 or D20.",
    "les dégâts se lancent avec un seul D4, D6, D8, D10, D12 ou D20.",
)
DAMAGE_ALONE = Message(
    "damage takes no modifier and no difficulty.",
    "les dégâts n’ont ni modificateur ni difficulté.",
)
SAID_TWICE = Message("this is already said.", "c’est déjà indiqué.")
NO_TRACK = Message(
    "a wear test needs the name of its track.", "un test d’usure demande le nom de ce qui s’use."
)
WEAR_ALONE = Message(
    "a wear test takes only the name of its track, which has its own die.",
    "un test d’usure ne prend que le nom de ce qui s’use, qui a son propre dé.",
)

UNKNOWN_WORD = Message(
    "this is not a skill or a word of the notation.",
    "ce n’est ni une compétence ni un mot de la notation.",
)
NO_TARGET = Message(
    "a typed roll names no target. Give a DC, or pick the target with the roll’s buttons.",
    "un jet saisi ne désigne pas de cible. Donnez une DC, ou choisissez la cible avec les boutons.",
)
UNMARKED_LABEL = Message(
    "this is not a skill or a word of the notation. A label follows a #.",
    "ce n’est ni une compétence ni un mot de la notation. Un libellé s’écrit après un #.",
)
UNKNOWN_PREFIX = Message(
    "the prefixes are /r (public), /gr (private), /br (blind) and /sr (secret).",
    "les préfixes sont /r (public), /gr (privé), /br (à l’aveugle) et /sr (secret).",
)
WHO_SEES = Message(
    "say who sees the roll, with “private” (you and the GM), “blind” (the GM alone) or “secret” "
    "(a GM’s roll that leaves no trace). A label follows a #.",
    "dites qui voit le jet : « privé » (vous et le MJ), « à l’aveugle » (le MJ seul) ou « secret » "
    "(un jet du MJ, sans trace). Un libellé s’écrit après un #.",
)
LABEL_HIDES_NOTHING = Message(
    "after a #, this is only a label, and hides nothing. Say who sees the roll before the #, with "
    "“private” (you and the GM), “blind” (the GM alone) or “secret” (a GM’s roll with no trace).",
    "après un #, ce n’est qu’un libellé, qui ne cache rien. Dites avant le # qui voit le jet : "
    "« privé » (vous et le MJ), « à l’aveugle » (le MJ seul) ou « secret » (un jet du MJ).",
)
TWO_AUDIENCES = Message(
    "the roll already says who sees it, and otherwise.",
    "le jet dit déjà qui le voit, et autrement.",
)
LATE_PREFIX = Message(
    "a roll has one prefix, at its very start.", "un jet n’a qu’un préfixe, tout au début."
)
UNKNOWN_SIGN = Message(
    "this sign has no meaning here. Parts are joined by + or -, and a label follows a #.",
    "ce signe n’a pas de sens ici. On relie les éléments par + ou -, et un libellé suit un #.",
)
FOREIGN_DIGITS = Message(
    "numbers are written with the digits 0 to 9.", "les nombres s’écrivent avec les chiffres 0 à 9."
)
SECOND_LINE = Message(
    "a roll ends with the line of its label.", "un jet s’arrête à la ligne de son libellé."
)
