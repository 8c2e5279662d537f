from agent_app.interfaces.cli import main

main()
