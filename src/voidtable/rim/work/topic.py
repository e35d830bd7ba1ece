from voidtable.engine.game import Topic
from voidtable.rim.work import hiring, jobs
from voidtable.rim.work.pay import Contractor, PayScale, wages_due

TOPIC = Topic(
    "jobs",
    commands=[jobs, hiring],
    entities=[jobs.Job],
    content=[Contractor, PayScale],
    view=jobs.view_jobs,
    due=wages_due,
    order=18,
)
