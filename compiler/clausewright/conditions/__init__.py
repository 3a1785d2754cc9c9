"""What a backticked condition means."""
