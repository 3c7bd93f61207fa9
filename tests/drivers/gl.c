#include "tests/drivers/identity.h"

#include "tests/gl/driver.h"

int main(void)
{
    const char *problem = driver_open();
    if (problem)
        return print_absence(problem);
    print_identity((const char *)glGetString(GL_RENDERER), (const char *)glGetString(GL_VENDOR),
                   (const char *)glGetString(GL_VERSION));
    driver_close();
    return 0;
}
