"""What each condition does, for a player. It names no number, since house rules change those."""

MEANINGS = {
    "prone": "Attacks and defends much worse, and can only crawl. Getting up takes two actions.",
    "kneeling": "Attacks and defends worse, and moves slowly.",
    "stunned": "Cannot act, and defends much worse. Rolls to recover as each turn ends.",
    "shock": "A fresh wound hinders the next turn's attacks, but no defence.",
    "unaware": "Gets no defence, until they act or are attacked.",
    "burning": "Takes damage each turn and is clumsier, until the fire is put out.",
    "ablaze": "Takes more damage each turn. Putting it out takes three actions.",
    "gear_alight": "What has caught fire is lost as the next turn ends.",
    "grappled": "Cannot move away from the holder until they break free.",
    "grappling": "Has a hold. One made with the hands keeps them busy, and its holder in place.",
    "pinned": "Has no defence, and can do little but try to break free.",
    "locked": "The locked arm cannot be used.",
    "choked": "Is being strangled until the hold ends.",
    "suffocating": "Loses FP each turn.",
    **{
        f"crippled_{side}_{part}": meaning
        for side in ("left", "right")
        for parts, meaning in (
            (("arm", "hand"), "It is useless, and holds nothing."),
            (("leg", "foot"), "Cannot stand, only kneel and crawl."),
        )
        for part in parts
    },
}
