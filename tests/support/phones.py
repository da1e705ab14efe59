"""Whose phone each message rang, as it was first posted. A later edit or deletion changes nothing."""

SILENT = 1 << 12
LONG_ENOUGH = 10 * 60


class Phones:
    def __init__(self, club):
        self.club, self._rings = club, []
        backend = club.env.backend
        commit = backend.commit_message

        def listening(*args, **options):
            message = commit(*args, **options)
            if not message.flags & SILENT:
                self._rings += [(each, message.content) for each in (*message.ping_user_ids, *message.ping_role_ids)]
            return message

        backend.commit_message = listening

    def later(self):
        """Let enough time pass for the GM to have left the table, and forget what has rung so far."""
        self.club.clock.now += LONG_ENOUGH
        self._rings = []

    def heard(self):
        """The ids of those who were rung since the last look."""
        rings, self._rings = self._rings, []
        return {each for each, _ in rings}

    def rang(self, *expected):
        """Assert that just these people or roles were rung since the last look, once each. Returns the words."""
        rings, self._rings = self._rings, []
        assert sorted(each for each, _ in rings) == sorted(each.id for each in expected), rings
        return "\n".join(dict.fromkeys(words for _, words in rings))
