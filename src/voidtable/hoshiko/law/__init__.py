"""Papers, cargo, inspections, offences and salvage claims."""
