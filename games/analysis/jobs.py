def claim_waiting(limit: int) -> list[str]:
    return []


def run(match_id: str) -> None:
    raise NotImplementedError
