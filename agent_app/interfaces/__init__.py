"""The command, the web app and the MCP server. Each is thin, and consumes one stream of events."""
