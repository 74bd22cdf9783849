from games.engine.documents import Document
from games.engine.verify import Verdict, verify_any
from games.matches.management.commands._documents import DocumentCommand
from games.rules import find_game


class Command(DocumentCommand):
    help = "Check a match record offline: the commitment, every card and die, every action and the result."

    def judge(self, document: Document, number: int) -> bool:
        if document.error:
            verdict, line = Verdict(False, document.error), ""
        else:
            verdict = verify_any(document.value, find_game)
            line = "" if verdict.ok else f"Record at line {document.line}: "
        self.stdout.write(line + verdict.detail)
        return verdict.ok
