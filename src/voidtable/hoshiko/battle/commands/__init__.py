"""What people can do in a battle, a module for each station."""
