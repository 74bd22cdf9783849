import json

from games.engine.documents import Document
from games.engine.errors import EngineError
from games.engine.scripts import answer
from games.matches.management.commands._documents import STANDARD_INPUT, DocumentCommand
from games.rules import find_game


class Command(DocumentCommand):
    help = "Play scripts through the rules, and answer each with one line of JSON."

    def judge(self, document: Document, number: int) -> bool:
        try:
            reply = {"error": document.error} if document.error else answer(document.value, find_game, number)
        except EngineError as error:
            reply = {"error": f"Line {document.line}: {error}"}
        self.stdout.write(json.dumps(reply))
        return "error" not in reply

    def found_nothing(self, file: str) -> None:
        # Empty standard input is no error, because a program may close the pipe without sending a script.
        if file != STANDARD_INPUT:
            super().found_nothing(file)
