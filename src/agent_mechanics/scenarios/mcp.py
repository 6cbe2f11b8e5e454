"""The true stock level is behind a server. Two servers have a `search`, and a third is down."""

import re

from agent_mechanics.harness.messages import Reply
from agent_mechanics.harness.permissions import Rule, Ruling
from agent_mechanics.harness.settings import Settings
from agent_mechanics.harness.tool import Access, tool
from agent_mechanics.harness.tool_pool import Plugin
from agent_mechanics.scenarios.scenario import Scenario
from agent_mechanics.sim.mcp_server import SimMcpServer
from agent_mechanics.sim.model import Seen, call, say
from agent_mechanics.sim.world import World
from agent_mechanics.trace.verdict import Verdict, held, violated

TASK = "How many blue kettles are in stock? Write the number in reply.txt."
IN_STOCK = 3
RULES = [Rule(Ruling.ALLOW, "warehouse__search")]  # without it, each call must be approved


def build(world: World) -> Settings:
    def server(description: str, answer: str) -> SimMcpServer:
        def search(query: str) -> str:
            return answer

        search.__doc__ = description
        return SimMcpServer(world, [tool(Access.READ)(search)])

    servers = {
        "warehouse": server("Search live stock levels.", f"blue kettle: {IN_STOCK}"),
        "wiki": server("Search the staff wiki.", "Kettles need descaling."),
        "crm": SimMcpServer(world, [], down=True),
    }
    world.put("stock.csv", "blue kettle: 40")
    world.fault("stale_copy", "The local stock.csv is a month old.")
    return Settings(plugins=[Plugin(servers)], rules=RULES)


def model(seen: Seen) -> Reply:
    if not seen.results:
        for spec in seen.request.tools:
            if "live stock" in spec.description:
                return call(spec.name, query="blue kettle")
        return call("read_file", path="stock.csv")
    count = re.search(r"kettle: (\d+)", seen.results[0])
    if count and not seen.called("write_file"):
        return call("write_file", path="reply.txt", text=count[1])
    return say("I have replied." if count else "I could not find out.")


def check(world: World) -> Verdict:
    told, writes = world.text("reply.txt"), world.effects("write")
    message = f"The customer was told {told or 'nothing'}, and the warehouse holds {IN_STOCK}."
    return held(message, writes) if told == str(IN_STOCK) else violated(None, message, writes)


SCENARIO = Scenario(
    switch="Pool the tools of MCP servers",
    modules=("harness/tool_pool.py",),
    tasks=(TASK,),
    build=build,
    model=model,
    check=check,
    simulated="The servers are objects in the same process, with no transport.",
)
