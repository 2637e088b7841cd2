"""GitHub Classroom: folders named `assignment-login`, and the roster that says whose a login is."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from course.submissions.directory import Person
from course.submissions.names import Student
from course.submissions.sheets import Match, Sheet, only
from course.submissions.tables import Row, defused

_OWN = ("identifier", "github_username", "github_id", "name", "group_name")


class GitHubRoster(Sheet):
    kind, spellings = "a GitHub Classroom roster", _OWN

    def has_signature(self) -> bool:
        return set(_OWN[:3]) <= set(self.header)

    def mark_columns(self) -> dict[int, str]:
        return {i: name for i, name in enumerate(self.header) if name and name not in _OWN}

    def new_column(self, title: str) -> int:
        self.header.append(title)
        return len(self.header) - 1

    def person(self, row: Row) -> Person:
        """`name` is left out, as it is whatever the student chose to put on their profile."""
        return Person(list(filter(None, [row[self.column("identifier")]])), [])

    def is_student(self, row: Row) -> bool:
        return bool(row[self.column("identifier")] or row[self.column("github_username")])

    def own_matches(self, students: Sequence[Student]) -> dict[Student, Match]:
        """Both halves of hw-1-jim-bob can hold hyphens, but every folder starts in the same way."""
        logins = self.lines_by(lambda row: row[self.column("github_username")].casefold())
        teams = self.lines_by(
            lambda row: re.sub(r"\W+", "-", row[self.column("group_name")].casefold()).strip("-")
        )

        def readings(name: str) -> dict[str, str]:
            cuts = [0, *(hyphen.end() for hyphen in re.finditer("-", name))]
            return {name[:cut]: name[cut:] for cut in cuts if name[cut:] in (logins | teams)}

        ways = {s: readings(s.name.casefold()) for s in students if not s.platform}
        votes = Counter(start for found in ways.values() for start in found)
        best = [start for start, count in votes.items() if count == max(votes.values())]
        matches = {}
        for student, found in ways.items():
            ends = [found[start] for start in best if start in found]
            if len(ends) == 1 and ends[0] in teams:
                matches[student] = Match(teams[ends[0]], "group")
            elif found:
                lines = [line for end in ends for line in logins.get(end, teams.get(end, []))]
                matches[student] = only(lines, "GitHub login", "no row has that login")
        return matches

    def upload(self, marks: Mapping[int, str], comments: Mapping[int, str]) -> list[list[str]]:
        assert self.grade is not None
        if not self.top[self.grade]:  # the column is new
            title = {self.top.line: defused(self.header[self.grade])}
            marks = {**dict.fromkeys(self.students, ""), **title, **marks}
        return super().upload(marks, comments)
