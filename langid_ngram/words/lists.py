"""Short lists of words, by language."""

STOP_WORDS = {
    "de": """
        aber alle als also am an auch auf aus bei bin bis bist da damit dann das dass dein deine dem
        den denn der des dich die dies diese diesem diesen dieser dieses dir doch du durch ein eine
        einem einen einer eines er es euch für gegen habe haben hast hat hatte hatten hier ich ihm
        ihn ihnen ihr ihre ihrem ihren ihrer im in ins ist kann kein keine können man mein meine
        mich mir mit muss nach nicht noch nur ob oder ohne schon sehr sein seine seinem seinen
        seiner sich sie sind so über um und uns unser unter vom von vor war waren was weil wenn wer
        werden wie wir wird wo wurde wurden zu zum zur zwischen
        """,
    "en": """
        a about after again all also am an and any are aren't as at be because been before being
        between both but by can can't could couldn't did didn't do does doesn't doing don't down
        during each few for from had hadn't has hasn't have haven't having he he'd he'll he's her
        here hers herself him himself his how i i'd i'll i'm i've if in into is isn't it it's its
        itself just me more most my myself no nor not now of off on once only or other our ours
        ourselves out over own same shall she she'd she'll she's should shouldn't so some such than
        that that's the their theirs them themselves then there there's these they they'd they'll
        they're they've this those through to too under until up upon us very was wasn't we we'd
        we'll we're we've were weren't what when where which while who whom whose why will with
        won't would wouldn't you you'd you'll you're you've your yours yourself yourselves
        """,
    "es": """
        a al algo ante antes aquí así como con contra cual cuando de del desde donde durante e el él
        ella ellas ellos en entre era eran eres es esa esas ese eso esos esta está estaba están
        estar estas este esto estos estoy fue fueron ha había han has hasta hay he hemos la las le
        les lo los más me mi mí mis mucho muy ni no nos nosotros nuestra nuestro o os para pero por
        porque que qué quien se sea ser si sí sido sin sobre somos son soy su sus también te tiene
        ti todo todos tu tú tus un una unas uno unos usted ustedes y ya yo
        """,
    "fr": """
        à a ai as au aux avaient avais avait avec avez avoir avons c' ça car ce cela celle celui ces
        cet cette comme d' dans de des donc dont du elle elles en es est et étaient étais était été
        êtes être eu eux fut il ils j' je l' la le les leur leurs lui m' ma mais me même mes moi mon
        n' ne ni nos notre nous on ont ou où par pas plus pour qu' que quel quelle qui s' sa sans se
        sera ses si soit sommes son sont sous suis sur t' ta te tes toi ton tous tout toute très tu
        un une vos votre vous y
        """,
    "it": """
        a abbiamo ad agli ai al all' alla alle allo anche avere aveva avete c' che chi ci col come
        con cui d' da dagli dai dal dall' dalla dalle degli dei del dell' della delle dello di dove
        e è ed egli era erano essere fra fu gli ha hai hanno ho i il in io l' la le lei li lo loro
        lui ma me mi mia mie miei mio ne negli nei nel nell' nella nelle noi non nostra nostro o per
        perché più quella quelle quelli quello questa queste questi questo se sei si sia siamo siete
        sono su sua sue sui sul sull' sulla suo suoi te ti tra tu tua tuo tutti tutto un un' una uno
        vi voi vostra vostro
        """,
    "pt": """
        a à ao aos aquela aquele aquilo as às até com como da das de dela dele deles depois do dos e
        é ela elas ele eles em entre era eram essa esse esta está estão estava este estou eu foi
        foram fui há isso isto já lhe lhes mais mas me mesmo meu meus minha minhas muito na não nas
        nem no nos nós nossa nosso num numa o os ou para pela pelas pelo pelos por qual quando que
        quem são se seja sem ser seu seus só somos sou sua suas também te tem têm tenho ter teu
        tinha tu tua um uma umas uns você vocês vos
        """,
}

# Obscenities and slurs, as regular expressions for a word or a part between hyphens.
PROFANITY_EVERYWHERE = r"\w*fuck\w* (bull)?shit bitch(es)? assholes? nigg(er|a)s?"
PROFANITY = {
    "de": r"""
        \w*arschl[oö]ch\w* [aä]rsch(e|es|en)? arsch(gesicht|kriecher|tritt)\w* verarsch\w+
        bastard(e|en)? bums(e|en|t)? gebumst (ge|ver)?fick(e|en|er|st|t|te[mnrs]?)? \w*fotzen?
        huren? hurens[oö]hn\w* (ge|ver)?kack(e|en|t)? kanaken? miststücke? möse muschis? neger\w*
        nutten? (an|ge|ver)?piss(e|en|er|t)? schlampen? schei(ß|ss)\w* (be|ge)schissen\w*
        schwanzlutscher schwuchteln? spasti?s? titten? wichs(e|en|er|t)
        """,
    "en": r"""
        \w*shit(s|e|ty|ti\w+|te[dr]s?|less|head\w*|hole\w*|load\w*|face\w*|bag\w*)?
        (dumb|jack|smart|bad|fat)?(ass|arse)(es|s|d|ed|holes?|wipes?)? \w*bitch\w* bastards?
        bollocks bugger\w* blowjobs? handjobs? chinks? cocks? cocksuck\w+ coons? crap(s|py|ped)? cum
        cunt\w* (god)?damn(it|ed)? (god)?dammit goddam dicks? dickhead\w* dildos? douche\w* dykes?
        fag(s|gots?|gy)? gooks? jizz kikes? milfs? nigg(er|a|ah|az)s? pakis? piss(e[drs]|ing|y)?
        pricks? puss(y|ies) retard(s|ed)? slut\w* spics? tits? titt(y|ies) trann(y|ies) twats?
        wank(s|ed|ers?|ing)? wetbacks? whor(e|ing)\w* wtf
        """,
    "es": r"""
        bolleras? bolud[ao]s? cabr(ón|ona|ones|onas) cag(a|as|o|ó|ue|ar|arla|ad[ao]s?|ando|aste)
        carajo ching(a|ar|as|ue|ad[ao]s?|ón) (a|des)?cojon\w+ coños? conchetumadre
        cul(o|os|er[ao]s?) foll(a|an|ar|as|o|é|ó|ad[ao]s?|ando|arme|arte) gilipoll\w+ hdp
        jod(e|an|as|a|en|er|erte|es|ete|id[ao]s?|idamente|iendo|ió) jódete mamadas? mam(ón|ones)
        maric(a|as|ón|ones) mierd\w+ negratas? pendej\w+ pollas? put(a|as|o|os|ada|adas|ita)
        hijo?(de|e)putas? sudacas? tetas vergas?
        """,
    "fr": r"""
        baise(s|r|z|nt|ur)? baisée?s? bâtarde?s? bites? bordel bougnoules?
        branl(er|ez|é|eurs?|euses?|ettes?) chi(e|er|é|ez) chiante?s? chiottes? cons?
        conn(e|ard|arde|asse|erie)s? couill\w+ culs? encul\w+ enfoirée?s? fdp fout(re|ue?s?)
        gouines? (em|dé)?merd\w+ nègres? négresses? négros? niqu(e|er|é|ez) nichons? pédés?
        pétasses? poufiasses? putains? putes? salauds? salop(e|ard|erie)s? tapettes? youpine?s?
        """,
    "it": r"""
        bagasci[ae] bastard[aeio] bocchin[io] caga(re|t[aeo])
        cazz(i|o|at[ae]|on[ei]|ut[aeio]|egg\w+) (in|s)cazz\w+ checc(a|he) coglion\w+ cul[io]
        culatton[ei] fanculo [av]+ffanculo fi[cg]a fighe fott\w+ froci[ao]? merd\w+ mignott[ae]
        minchi\w+ negr[aeio] pompin[io] puttan\w+ ricchion[ei] rompi(coglioni|palle) sborr\w+
        scop(are|at[aeo]) sputtan\w+ stronz\w+ terron[ei] troi[ae] zoccol[ae]
        """,
    "pt": r"""
        arrombad[ao]s? bichas? b[ou]cetas? boquetes? bostas? cabr(ão|ões) cacetes? cag(ar|ad[ao]s?)
        caralh\w+ conas? cus? cuzão fdp f[ou]d(a|as|am|e|em|er|eu|i|ido|ida|idos|idas|endo|o)
        merd\w+ paneleiros? pirocas? porras? pqp punhet\w+ put[ao]s? putaria putinhas? sapatão
        vadias? viad(o|os|inho) xoxotas?
        """,
}
