"""What each seat may see of a battle."""
