"""`fcsolve --deal N` with nothing to parse. Importing click takes longer than deciding almost any deal."""

from fcsolve.cli.printing.solution import Display, exit_status, print_answer, print_board
from fcsolve.cli.start import Start
from fcsolve.game.deals import deal, parse_deal_number


def solve_deal(typed: str, as_json: bool) -> int:
    """What `cli.solve` does when every other option has its default."""
    number, _ = parse_deal_number(typed)
    start, display = Start(deal(number), number), Display(as_json=as_json)
    print_board(start.title, start.board, display)

    from fcsolve.engine.solve import solve

    result = solve(start.board)
    print_answer(result, display, number)
    return exit_status(result)
