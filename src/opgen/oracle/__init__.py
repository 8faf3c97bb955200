"""What a formula is worth, and how far a correct kernel may be from that. It knows nothing of the compiler."""
