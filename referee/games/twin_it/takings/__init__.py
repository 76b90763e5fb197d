"""What the table shows of each claim afterwards. `docs/dev/architecture.md` gives the steps."""
