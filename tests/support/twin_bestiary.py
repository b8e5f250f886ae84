"""The twins' moves that copy foes, ready and start encounters, save rolls and fell combatants."""


class BestiaryMoves:
    def _model(self, name):
        secrets = {"true_name": f"Garou {self.hidden.random()}", "gm_notes": "craint l’argent"}
        name = self.hidden.choice([name, f"{name} {self.hidden.randint(1, 9)}"])
        return self.send(self.gm, "character.add", name=name, **secrets)

    def show_encounter(self):
        members = [{"character": self._model("Loup"), "count": self.shown.randint(1, 2)}]
        name = f"Embuscade {self.hidden.random()}"
        encounter = self.send(self.gm, "encounter.save", name=name, members=members)
        self.send(self.players[0], "encounter.start", encounter=encounter)
        self.send(self.gm, "fight.end")
        for _ in range(self.shown.randint(1, 2)):
            self.send(self.gm, "encounter.start", encounter=encounter)
        self.send(self.gm, "encounter.edit", encounter=encounter, archived=True)
        self.send(self.gm, "fight.end")

    def show_copy(self):
        self.send(self._seat(), "character.copy", character=self.party[0])
        self.send(self.gm, "character.copy", character=self._model("Loup"), count=3)
        shown = self.hidden.choice([*self.gm_state()["characters"]][-3:])
        self.send(self.gm, "character.edit", character=shown, hidden=False)

    def show_fall(self):
        seat, character = self._roller()
        fight = self.gm_state()["campaign"]["fight"] or {"turn": None}
        shown = fight["turn"]
        if shown in self.secret_npcs:  # after `hide_turn`, the table still sees the one before
            shown = fight["order"][fight["order"].index(shown) - 1]
        fell = self.send(seat, "character.edit", character=character, defeated=True)
        self.send(seat, "character.edit", character=character, gm_notes="")
        self.send(self.gm, "character.edit", character=character, defeated=False)
        # If the table's turn has moved, the GM's catches up. Otherwise that would be a public move.
        while fell and shown == character and self._turn() in self.secret_npcs:
            self.send(self.gm, "fight.next")

    def show_shared_turn(self):
        lurkers = self.hidden.sample(self.secret_npcs, 1)[: self.hidden.randint(0, 1)]
        self.send(self.gm, "fight.end")
        if not self.send(self.gm, "fight.start", characters=[*lurkers, *self.party, self.npcs[0]]):
            return
        self._pass_lurkers()
        for _ in range(3):
            allies = [self.shown.choice(self.party), *lurkers[: self.hidden.randint(0, 1)]]
            for seat in self.players[0], self.gm:
                self.send(seat, "fight.share", characters=allies)
            self.send(self.gm, "fight.next")
            self._pass_lurkers()
        self.send(self.gm, "fight.end")

    def _pass_lurkers(self):
        while self._turn() in self.secret_npcs:
            self.send(self.gm, "fight.next")

    def _turn(self):
        return self.gm_state()["campaign"]["fight"]["turn"]

    def hide_gm_notes(self):
        field = self.hidden.choice(["gm_notes", "true_name"])
        character = self.hidden.choice(self.party + self.npcs)
        self.send(
            self.gm, "character.edit", character=character, **{field: f"{self.hidden.random()}"}
        )

    def hide_namesakes(self):
        model = self._model(self.hidden.choice(["Loup", "Ysolde"]))
        self.send(self.gm, "character.copy", character=model, count=self.hidden.randint(1, 2))
        self.send(self.gm, "encounter.save", name="Meute", members=[{"character": model}])

    def hide_preset(self):
        saved = self.gm_state()["campaign"].get("presets")
        if saved and self.hidden.random() < 0.4:
            self.send(self.gm, "preset.drop", preset=saved[0]["id"])
        else:
            ask = {"type": "request.open", "characters": self.party, "skill": "FOR", "dc": 15}
            self.send(self.gm, "preset.save", name="Le gué", command=ask, everyone=True)
