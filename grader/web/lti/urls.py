"""The pages under /lti/."""

from django.urls import path

from grader.web.lti.views import administration, public, teaching

urlpatterns = [
    path("login", public.log_in, name="lti-login"),
    path("launch", public.relay, name="lti-launch"),
    path("enter", public.enter, name="lti-enter"),
    path("keys", public.key_set, name="lti-keys"),
    path("canvas.json", public.canvas_key, name="lti-canvas"),
    # The log hides what follows /link/.
    path("register/link/<slug:secret>", public.register, name="lti-register"),
    path("platforms/", administration.platforms, name="lti-platforms"),
    path("platforms/new", administration.platform, name="lti-new-platform"),
    path("platforms/<int:platform_id>/", administration.platform, name="lti-platform"),
    path("invitations/<int:invitation_id>/withdraw", administration.withdraw, name="lti-withdraw"),
    path("proposals/<int:proposal_id>/", administration.decide, name="lti-decide"),
    path("choose/<int:choice_id>/", teaching.choose, name="lti-choose"),
    path("courses/<int:course_id>/", teaching.course, name="lti-course"),
    path("courses/<int:course_id>/retry", teaching.retry, name="lti-retry"),
    path("courses/<int:course_id>/roster", teaching.fetch_roster, name="lti-roster"),
    path("courses/<int:course_id>/links/<int:link_id>/change", teaching.change_link, name="lti-change-link"),
]
