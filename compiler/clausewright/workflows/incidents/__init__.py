"""Cases made from conversations that went wrong."""
