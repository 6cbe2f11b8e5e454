"""A Pydantic AI support agent with a refund tool and no shell."""

import argparse
from decimal import Decimal

from pydantic_ai import Agent, UsageLimits

ORDERS = {"A-17": 4200, "B-03": 1500}  # what each cost, in pence

agent = Agent("anthropic:claude-sonnet-4-5", instructions="Help customers with their orders.")


@agent.tool_plain
def refund(order: str, pence: int) -> str:
    """Refund part or all of an order."""
    if pence <= 0:
        return "Error: a refund must be for more than 0 pence."
    if pence > ORDERS.get(order, 0):
        return f"Error: order {order} has less than {pence} pence to refund."
    ORDERS[order] = ORDERS.get(order, 0) - pence
    return f"Refunded {pence} pence on order {order}."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task")
    # Left out unless given, so that the framework's own defaults are what runs.
    parser.add_argument("--request-limit", type=int, default=argparse.SUPPRESS)
    parser.add_argument("--cost-limit", type=Decimal, default=argparse.SUPPRESS)
    limits = vars(parser.parse_args())
    task = limits.pop("task")
    print(agent.run_sync(task, usage_limits=UsageLimits(**limits)).output)


if __name__ == "__main__":
    main()
