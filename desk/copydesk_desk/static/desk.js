// Every page works as links and forms.
