def random_sheet(random):
    skills = random.sample(["brawn", "reflex", "staff", "knife"], random.randint(0, 4))
    weapons = random.sample(["staff", "knife"], random.randint(0, 2))
    return {
        "health": random.randint(6, 30),
        "skills": {skill: random.choice([0, 1, 3, 5, "2d6", "1d8+1"]) for skill in skills},
        "weapons": [
            {"id": id, "damage": random.choice(["1d4", "1d8", "1d4x2"])}
            | random.choice([{}, {"skill": "staff"}])
            for id in weapons
        ],
        "arms": random.choice([2, 2, 3]),
    }
